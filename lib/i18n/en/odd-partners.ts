export const oddPartnerCauses = {
  'name-unencodable': {
    message: 'The port’s name encoding cannot hold a character of this file’s name.',
    advice:
      'Nothing was sent. Send the file under another name, or choose an encoding that has the character and that the partner reads.',
  },
  'name-not-utf8': {
    message: 'The names in the send folder are not UTF-8, so the partner would see this name garbled.',
    advice:
      'Nothing was sent. Set the port’s name encoding to the partner’s, such as GBK, and queue the file again. If the partner does read UTF-8, have those other names removed.',
  },
  'http-no-success-text': {
    message: '{host} answered {status}, but without the text that confirms a delivery.',
    advice: 'Read the reply for the partner’s reason. If it does mean success, correct the port’s success text.',
  },
};

export const oddPartnerFields = {
  'not-in-encoding': 'This has a character that the name encoding {encoding} cannot hold.',
  'oauth-fields':
    'Write each field as name=value, with & between them. The grant type, client ID and secret are sent already.',
  's3-session-token': 'This has a character that no session token has. Copy it again.',
};

export const oddPartnerPortFields = {
  nameEncoding: {
    label: 'Name encoding',
    hint: 'Of the partner’s file and folder names, for sending and receiving. Contents are never changed.',
    options: {
      'utf-8': 'UTF-8',
      gbk: 'GBK (Simplified Chinese)',
      gb18030: 'GB18030 (Simplified Chinese)',
      big5: 'Big5 (Traditional Chinese)',
      shift_jis: 'Shift_JIS (Japanese)',
      'euc-jp': 'EUC-JP (Japanese)',
      'euc-kr': 'EUC-KR (Korean)',
      'windows-874': 'Windows-874 (Thai)',
      'windows-1250': 'Windows-1250 (Central European)',
      'windows-1251': 'Windows-1251 (Cyrillic)',
      'windows-1252': 'Windows-1252 (Western European)',
      'windows-1253': 'Windows-1253 (Greek)',
      'windows-1254': 'Windows-1254 (Turkish)',
      'windows-1255': 'Windows-1255 (Hebrew)',
      'windows-1256': 'Windows-1256 (Arabic)',
      'windows-1257': 'Windows-1257 (Baltic)',
      'windows-1258': 'Windows-1258 (Vietnamese)',
      'iso-8859-1': 'ISO-8859-1 (Western European)',
      'iso-8859-2': 'ISO-8859-2 (Central European)',
      'iso-8859-15': 'ISO-8859-15 (Western European)',
      'koi8-r': 'KOI8-R (Cyrillic)',
      cp437: 'CP437 (DOS, US)',
      cp850: 'CP850 (DOS, Western European)',
      cp866: 'CP866 (DOS, Cyrillic)',
    },
  },
  body: { label: 'Request body', options: { raw: 'The file itself', multipart: 'A form (multipart/form-data)' } },
  formField: {
    label: 'Form field',
    hint: 'The name of the field that holds the file.',
  },
  successText: {
    label: 'Success text',
    hint: 'A file counts as delivered only if the reply contains exactly this. For partners that answer 200 to errors too.',
  },
  audience: {
    label: 'Audience',
    hint: 'Only if the token server asks for one.',
  },
  extraFields: {
    label: 'Other token request fields',
    hint: 'As name=value, with & between them. They are not kept secret.',
  },
  sessionToken: {
    label: 'Session token',
    hint: 'Only for temporary credentials. Replace all three before they expire.',
  },
};
