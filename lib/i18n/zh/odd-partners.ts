export const oddPartnerCauses = {
  'name-unencodable': {
    message: '该端口的文件名编码无法表示此文件名中的某个字符。',
    advice: '文件未发送。请改用其他名称发送，或选择包含该字符且合作伙伴能识别的编码。',
  },
  'name-not-utf8': {
    message: '发送文件夹中的文件名不是 UTF-8 编码，合作伙伴看到的此文件名会是乱码。',
    advice:
      '文件未发送。请将端口的文件名编码设为合作伙伴所用的编码（如 GBK），再将文件重新排队。如果对方确实使用 UTF-8，请其移走那些文件。',
  },
  'http-no-success-text': {
    message: '{host} 返回了 {status}，但响应中没有确认送达的文本。',
    advice: '请查看响应内容以了解对方给出的原因。如果它确实表示成功，请更正端口的成功文本。',
  },
};

export const oddPartnerFields = {
  'not-in-encoding': '其中有文件名编码 {encoding} 无法表示的字符。',
  'oauth-fields': '请将每个字段写成 name=value，并以 & 分隔。授权类型、客户端 ID 和密钥已会自动发送。',
  's3-session-token': '其中有会话令牌不应包含的字符，请重新复制。',
};

export const oddPartnerPortFields = {
  nameEncoding: {
    label: '文件名编码',
    hint: '合作伙伴的文件名和文件夹名所用的编码，发送和接收均适用。文件内容不会改变。',
    options: {
      'utf-8': 'UTF-8',
      gbk: 'GBK（简体中文）',
      gb18030: 'GB18030（简体中文）',
      big5: 'Big5（繁体中文）',
      shift_jis: 'Shift_JIS（日文）',
      'euc-jp': 'EUC-JP（日文）',
      'euc-kr': 'EUC-KR（韩文）',
      'windows-874': 'Windows-874（泰文）',
      'windows-1250': 'Windows-1250（中欧）',
      'windows-1251': 'Windows-1251（西里尔文）',
      'windows-1252': 'Windows-1252（西欧）',
      'windows-1253': 'Windows-1253（希腊文）',
      'windows-1254': 'Windows-1254（土耳其文）',
      'windows-1255': 'Windows-1255（希伯来文）',
      'windows-1256': 'Windows-1256（阿拉伯文）',
      'windows-1257': 'Windows-1257（波罗的海）',
      'windows-1258': 'Windows-1258（越南文）',
      'iso-8859-1': 'ISO-8859-1（西欧）',
      'iso-8859-2': 'ISO-8859-2（中欧）',
      'iso-8859-15': 'ISO-8859-15（西欧）',
      'koi8-r': 'KOI8-R（西里尔文）',
      cp437: 'CP437（DOS，美国）',
      cp850: 'CP850（DOS，西欧）',
      cp866: 'CP866（DOS，西里尔文）',
    },
  },
  body: { label: '请求体', options: { raw: '文件本身', multipart: '表单（multipart/form-data）' } },
  formField: {
    label: '表单字段',
    hint: '存放文件的字段名称。',
  },
  successText: {
    label: '成功文本',
    hint: '只有响应中原样包含此文本，文件才算送达。适用于出错时也返回 200 的合作伙伴。',
  },
  audience: {
    label: '受众（audience）',
    hint: '仅在令牌服务器要求时填写。',
  },
  extraFields: {
    label: '令牌请求的其他字段',
    hint: '写成 name=value，以 & 分隔。这些内容不会保密。',
  },
  sessionToken: {
    label: '会话令牌',
    hint: '仅用于临时凭证。请在过期前同时更换这三项。',
  },
};
