const requeue = 'Then re-queue the file.';

export const keyCauses = {
  'key-missing': {
    message: 'The key {key} is not on the Keys page, or lacks its private half.',
    advice: 'Import it there, or choose another key in the port’s settings. Then save the port.',
  },
  'key-expired': {
    message: 'The key {key} has expired.',
    advice: 'Import the renewed key on the Keys page, or choose a new one in the port’s settings. Then save the port.',
  },
  'key-unusable': {
    message: 'The key {key} has been revoked, is not valid yet, or was not made for this.',
    advice: 'Ask its owner for a current key, and choose that in the port’s settings.',
  },
  'pgp-weak-key': {
    message:
      'The key {key} is DSA, ElGamal or short RSA, which needs the port’s PGP setting “Allow weak keys” (pgp.allowWeakKeys).',
    advice: 'Ask for an RSA key of at least 2,048 bits. Until it comes, switch that setting on.',
  },
  'pgp-key-use': {
    message:
      'A key is used for something that it is not marked for, which needs the port’s PGP setting “Allow any use of a key” (pgp.allowAnyKeyUse).',
    advice: 'Old PGP software does this. If the partner cannot change it, switch that setting on.',
  },
  'bad-signature': {
    message: 'The file’s signature is not valid.',
    advice: 'Do not trust the file. Ask the partner to sign and send it again.',
  },
  'pgp-unsigned': {
    message: 'The file has no signature that can be checked.',
    advice:
      'Ask the partner to sign it, with a version 4 signature inside the message. If they never sign, empty “Verify with” and re-queue the file.',
  },
  'pgp-other-signer': {
    message: 'The file is signed with a key that is not one of this port’s.',
    advice: `If the partner has a new key, check its fingerprint with them and add it to “Verify with”. ${requeue}`,
  },
  'pgp-sha1': {
    message:
      'The file is signed with SHA-1, which needs the port’s PGP setting “Allow SHA-1 signatures” (pgp.allowSha1).',
    advice: `Ask the partner to sign with SHA-256. Until they do, switch that setting on. ${requeue}`,
  },
  undecryptable: {
    message: 'The file could not be decrypted or unpacked.',
    advice:
      'It was cut short or changed, or uses a cipher that is not supported. Ask the partner to send it again, with AES.',
  },
  'unpacks-too-large': {
    message: 'Unpacked, the file is larger than the size limit, or than both 256 MiB and 200 times its packed size.',
    advice: `If it is meant to be that large, ask the partner to send it without compression. For the size limit, an admin can raise it in Settings. ${requeue}`,
  },
  'pgp-no-message': {
    message: 'The file is not a PGP message.',
    advice:
      'Ask the partner to send it with PGP. If other files belong in that folder, leave them out with the port’s file mask.',
  },
  'pgp-not-encrypted': {
    message: 'The file is not encrypted.',
    advice: `Ask the partner to encrypt it. If they only sign, empty “Decrypt with”. ${requeue}`,
  },
  'pgp-other-key': {
    message: 'The file is encrypted to a key that is not one of this port’s.',
    advice: 'Add that key to “Decrypt with” and re-queue the file, or send the partner your current public key.',
  },
  'pgp-no-integrity': {
    message:
      'The file has no modification detection code, which needs the port’s PGP setting “Allow files without integrity protection” (pgp.allowNoIntegrity).',
    advice: `Ask the partner to switch MDC on. Until they do, switch that setting on. ${requeue}`,
  },
};
