export const as2 = {
  sheet: {
    title: 'For your partner',
    description: 'What their side needs in order to exchange messages with this port.',
    download: 'Download the sheet',
    name: 'Our AS2 name',
    theirName: 'Your AS2 name',
    url: 'Our URL',
    noUrl: 'Breakwater does not know the address at which partners reach it. Start it with --public-url.',
    localUrl: 'Only this machine can reach that URL. Start Breakwater with --public-url to give the public one.',
    security: 'Messages must be',
    needs:
      '{sign, select, none {Unsigned or signed} other {Signed}}, and {encrypt, select, none {plain or encrypted} other {encrypted}}',
    certificate: 'Our certificate',
    validTo: 'Valid until',
    fingerprint: 'SHA-256 fingerprint',
    pem: 'Certificate (PEM)',
    der: 'Certificate (.cer)',
  },
  receipt: {
    title: 'AS2 receipt',
    download: 'Download the proof',
    results: {
      confirmed:
        '{isSigned, select, true {The partner confirmed with its signature} other {The partner confirmed, without a signature,}} that it got exactly this file.',
      duplicate:
        'The partner said that it had processed this message earlier. It gave no digest, so the contents are not confirmed.',
      refused: 'The partner answered that it did not process this message.',
      'wrong-mic':
        'The partner said that it processed the message, but its digest is missing or is not that of what we sent.',
      unverified: 'A receipt came without the partner’s signature, so it proves nothing.',
    },
    given:
      'We confirmed{isSigned, select, true { with our signature} other {, without a signature,}} that we got exactly this file.',
    posting: {
      waiting: 'Our receipt has not reached the partner yet. It is tried again by itself.',
      failed: 'Our receipt could not be posted to the partner. It goes again if they repeat the message.',
    },
    awaited: 'No receipt has come for this message.',
    notAsked: 'No receipt was asked for.',
    at: 'Receipt’s time',
    layers: 'The message was',
    layer: { signed: 'Signed', encrypted: 'Encrypted', compressed: 'Compressed', plain: 'Plain' },
    sends: 'Times sent',
    signer: 'Partner’s certificate',
    said: 'The partner’s words',
    messageId: 'Message-ID',
    mic: 'Digest (MIC)',
  },
};

export const as2Causes = {
  'receipt-awaited': {
    message: 'The partner has the message, and has not sent its receipt yet.',
    advice: 'There is nothing to do. If it does not come in time, the same message is sent again.',
  },
  'receipt-rejected': {
    message: 'The receipt from {host} rejects our messages.',
    advice: 'Compare this port’s AS2 names and certificates with those that the partner has set.',
  },
  'as2-decryption': {
    message: 'The partner at {host} could not decrypt our message.',
    advice: 'Ask for their current certificate, and put it first in this port’s list. Check that they take the cipher.',
  },
  'as2-signature': {
    message: 'The partner at {host} does not accept our signature.',
    advice:
      'Give them the sheet on this port’s Settings tab. They may have an old certificate or another AS2 name for us.',
  },
  'as2-security': {
    message: 'The partner at {host} wants other signing, encryption or receipt settings.',
    advice: 'Ask them which algorithms they require, and set those on this port.',
  },
  'as2-names': {
    message: 'The partner at {host} does not know these AS2 names.',
    advice: 'Compare both names with theirs. Letter case counts.',
  },
  'receipt-refused': {
    message: 'The receipt from {host} says that this file was not processed.',
    advice: 'Read their words below, and ask them about the file. Each further try is a new message.',
  },
  'receipt-invalid': {
    message: 'The answer from {host} is not a receipt for our message.',
    advice: 'Check that the URL is their AS2 address, and that they send synchronous receipts. They may have the file.',
  },
  'as2-unsigned': {
    message: 'The receipt from {host} is not signed.',
    advice: 'Ask them to sign their receipts, or turn off “Require a signed receipt”. They may have the file.',
  },
  'as2-other-signer': {
    message: 'The receipt from {host} is not signed with a current certificate of this port.',
    advice: 'They may have a new certificate. Ask for it, and add it to this port. They may have the file.',
  },
  'receipt-mismatch': {
    message: 'The receipt from {host} does not have the digest of what we sent.',
    advice: 'Ask them whether the file arrived whole. If their program changes line ends, turn on “Send in base64”.',
  },
  'receipt-overdue': {
    message: 'No receipt came for this file, so it is not known whether the partner has it.',
    advice: 'Ask them, giving the Message-ID, and check that they can reach our URL. A late receipt still counts.',
  },
  'as2-setup': {
    message: 'A key that this AS2 port needs is missing, or is not an RSA key.',
    advice: 'Choose our key and the partner’s certificate again in the port’s settings.',
  },
  'as2-expired': {
    message: 'The partner’s AS2 certificate {date, select, none {has expired} other {expired on {date}}}.',
    advice: 'Ask for the new one, add it on the Keys page, and put it first in this port’s list.',
  },
  'as2-no-url': {
    message: 'There is no address at which the partner could post an asynchronous receipt.',
    advice: 'Start Breakwater with --public-url, set “Our URL for receipts”, or ask for synchronous receipts.',
  },
};

export const as2Errors = {
  'not-as2': 'The port {id} is not an AS2 port.',
  'no-proof': 'This file has no AS2 receipt.',
};

export const as2Fields = {
  'as2-name': 'An AS2 name has only ASCII letters, digits, spaces and punctuation.',
  'as2-names-taken': 'The port {ports} has the same two AS2 names, and an incoming message must find one port.',
  'as2-needs-own-key':
    'Signing and decrypting need a certificate of our own. Choose one, or make one on the Keys page.',
  'as2-needs-certificate': 'Encrypting and checking signatures need the partner’s certificate.',
};

export const as2Logs = {
  'as2-refused': 'An AS2 request from {address} was refused. {reason} ({detail})',
  'as2-receipt-unposted': 'Our receipt for {messageId} could not be posted, and is not tried again. {cause}',
  as2Refusals: {
    'unknown-names': 'No port has its two AS2 names.',
    'receipt-host':
      'It wants its receipt at a host that is not set on this port. If that is the partner’s, add it to “Hosts for our receipts”.',
    receipt: 'It is a receipt that cannot be used.',
    'decryption-failed': 'It could not be decrypted. The partner may have another certificate for us.',
    'authentication-failed':
      'It is not signed with a current certificate of this port. The partner may have a new one.',
    'integrity-check-failed': 'It was changed after it was signed.',
    'decompression-failed': 'It could not be decompressed.',
    'insufficient-message-security': 'It lacks the signature or the encryption that this port requires.',
    'unexpected-processing-error': 'It could not be processed.',
  },
};

export const as2PortFields = {
  localId: { label: 'Our AS2 name', hint: 'As agreed with the partner. Letter case counts.' },
  partnerId: { label: 'Partner’s AS2 name' },
  localKeys: {
    label: 'Our certificates',
    hint: 'The first signs, and any decrypts. Keep the old one here while you change to a new one.',
  },
  partnerCertificates: {
    label: 'Partner’s certificates',
    hint: 'Messages are encrypted to the first. A signature by any is accepted.',
  },
  sign: {
    label: 'Signature',
    hint: 'Unless this is None, incoming messages must be signed too.',
    options: {
      sha256: 'SHA-256',
      sha384: 'SHA-384',
      sha512: 'SHA-512',
      sha224: 'SHA-224',
      sha1: 'SHA-1 (weak)',
      none: 'None',
    },
  },
  encrypt: {
    label: 'Encryption',
    hint: 'Unless this is None, incoming messages must be encrypted too.',
    options: {
      'aes256-cbc': 'AES-256',
      'aes192-cbc': 'AES-192',
      'aes128-cbc': 'AES-128',
      '3des-cbc': '3DES (weak)',
      none: 'None',
    },
  },
  rsaPss: { label: 'Sign with RSA-PSS', hint: 'Only if the partner asks for it.' },
  rsaOaep: { label: 'Encrypt keys with RSA-OAEP', hint: 'Only if the partner asks for it.' },
  acceptExpired: { label: 'Accept an expired partner certificate', hint: 'For a partner that is late in renewing.' },
  acceptCrlfSignature: {
    label: 'Accept signatures made over CRLF line ends',
    hint: 'For a program that signs text with CRLF and sends it with LF. The file is stored as it came.',
  },
  mdn: {
    label: 'Receipt (MDN) to ask for',
    hint: 'A file is delivered only when its receipt has been checked.',
    options: { sync: 'Synchronous: in the answer', async: 'Asynchronous: posted later', none: 'None' },
  },
  signedMdn: { label: 'Require a signed receipt', hint: 'Only a signed receipt is proof of delivery.' },
  mdnTimeoutSeconds: {
    label: 'Wait for an asynchronous receipt (seconds)',
    hint: 'Then the same message is sent again.',
  },
  mdnRepeats: { label: 'Repeats without a receipt', hint: 'After the last, the file becomes Error.' },
  mdnUrl: { label: 'Our URL for receipts', hint: 'Leave empty for the URL on the sheet for the partner.' },
  mdnHosts: {
    label: 'Hosts for our receipts',
    hint: 'Where the partner may have them posted, besides the host of its URL. Separate several with commas.',
  },
  contentType: {
    label: 'Content type',
    options: {
      'application/octet-stream': 'Any bytes (application/octet-stream)',
      'application/edi-x12': 'X12 (application/edi-x12)',
      'application/edifact': 'EDIFACT (application/edifact)',
      'application/xml': 'XML (application/xml)',
    },
  },
  compress: { label: 'Compress', hint: 'Some retailers do not take compressed messages.' },
  base64: {
    label: 'Send in base64',
    hint: 'For a program that finds no signature in a binary message. It adds a third to the size.',
  },
  oldDigestNames: { label: 'Write sha256 for sha-256', hint: 'For older programs.' },
};
