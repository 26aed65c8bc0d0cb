export const as2 = {
  sheet: {
    title: '交给合作伙伴的信息',
    description: '对方与此端口交换消息所需的信息。',
    download: '下载信息表',
    name: '我方 AS2 名称',
    theirName: '贵方 AS2 名称',
    url: '我方 URL',
    noUrl: 'Breakwater 不知道合作伙伴应通过哪个地址访问。请在启动时加上 --public-url。',
    localUrl: '该 URL 只能从本机访问。请在启动 Breakwater 时用 --public-url 指定对外地址。',
    security: '消息要求',
    needs: '{sign, select, none {签名可选} other {必须签名}}，{encrypt, select, none {加密可选} other {必须加密}}',
    certificate: '我方证书',
    validTo: '有效期至',
    fingerprint: 'SHA-256 指纹',
    pem: '证书（PEM）',
    der: '证书（.cer）',
  },
  receipt: {
    title: 'AS2 回执',
    download: '下载凭证',
    results: {
      confirmed:
        '{isSigned, select, true {合作伙伴已签名确认} other {合作伙伴已确认（未签名）}}：收到的内容与此文件完全一致。',
      duplicate: '合作伙伴称此前已处理过这条消息，但未给出摘要，因此内容未经确认。',
      refused: '合作伙伴答复：这条消息未被处理。',
      'wrong-mic': '合作伙伴称已处理这条消息，但回执缺少摘要，或摘要与我方所发内容不符。',
      unverified: '收到的回执没有合作伙伴的签名，不能作为凭证。',
    },
    given: '{isSigned, select, true {我方已签名确认} other {我方已确认（未签名）}}：完整收到了此文件。',
    posting: {
      waiting: '我方回执尚未送达合作伙伴，系统会自动重试。',
      failed: '我方回执未能送达合作伙伴。对方重发这条消息时会再次发出。',
    },
    awaited: '这条消息尚未收到回执。',
    notAsked: '未要求回执。',
    at: '回执时间',
    layers: '消息形式',
    layer: { signed: '已签名', encrypted: '已加密', compressed: '已压缩', plain: '明文' },
    sends: '发送次数',
    signer: '合作伙伴的证书',
    said: '合作伙伴的原文',
    messageId: 'Message-ID',
    mic: '摘要（MIC）',
  },
};

export const as2Causes = {
  'receipt-awaited': {
    message: '合作伙伴已收到消息，但尚未发来回执。',
    advice: '无需处理。若未按时收到回执，会再次发送同一条消息。',
  },
  'receipt-rejected': {
    message: '来自 {host} 的回执拒绝了我方的消息。',
    advice: '请与合作伙伴核对此端口的 AS2 名称和证书。',
  },
  'as2-decryption': {
    message: '{host} 无法解密我方的消息。',
    advice: '请向对方索取当前的证书，并放在此端口证书列表的第一位；同时确认对方支持所选的加密算法。',
  },
  'as2-signature': {
    message: '{host} 不认可我方的签名。',
    advice: '请把此端口“设置”页上的信息表交给对方。对方保存的可能是我方的旧证书或其他 AS2 名称。',
  },
  'as2-security': {
    message: '{host} 要求不同的签名、加密或回执设置。',
    advice: '请询问对方要求哪些算法，并在此端口上照此设置。',
  },
  'as2-names': {
    message: '{host} 不认识这两个 AS2 名称。',
    advice: '请与对方核对两个名称，注意区分大小写。',
  },
  'receipt-refused': {
    message: '来自 {host} 的回执表示此文件未被处理。',
    advice: '请查看下方对方的原文，并就此文件与对方联系。之后的每次尝试都是一条新消息。',
  },
  'receipt-invalid': {
    message: '{host} 的响应不是我方消息的回执。',
    advice: '请确认该 URL 是对方的 AS2 地址，且对方会返回同步回执。对方可能已收到文件。',
  },
  'as2-unsigned': {
    message: '来自 {host} 的回执没有签名。',
    advice: '请对方为回执签名，或关闭“要求回执带签名”。对方可能已收到文件。',
  },
  'as2-other-signer': {
    message: '来自 {host} 的回执不是用此端口的有效证书签名的。',
    advice: '对方可能换了证书。请索取新证书并添加到此端口。对方可能已收到文件。',
  },
  'receipt-mismatch': {
    message: '来自 {host} 的回执中的摘要与我方所发内容不符。',
    advice: '请询问对方文件是否完整。如果对方的程序会改动换行符，请开启“以 base64 发送”。',
  },
  'receipt-overdue': {
    message: '此文件一直没有回执，无法确定合作伙伴是否已收到。',
    advice: '请凭 Message-ID 向对方查询，并确认对方能访问我方 URL。迟到的回执仍然有效。',
  },
  'as2-setup': {
    message: '此 AS2 端口所需的密钥不存在，或不是 RSA 密钥。',
    advice: '请在端口设置中重新选择我方密钥和合作伙伴的证书。',
  },
  'as2-expired': {
    message: '合作伙伴的 AS2 证书{date, select, none {已过期} other {已于 {date}过期}}。',
    advice: '请索取新证书，在“密钥”页添加，并放在此端口证书列表的第一位。',
  },
  'as2-no-url': {
    message: '没有可供合作伙伴发送异步回执的地址。',
    advice: '请在启动 Breakwater 时加上 --public-url，或填写“我方接收回执的 URL”，或改用同步回执。',
  },
};

export const as2Errors = {
  'not-as2': '端口 {id} 不是 AS2 端口。',
  'no-proof': '此文件没有 AS2 回执。',
};

export const as2Fields = {
  'as2-name': 'AS2 名称只能包含 ASCII 字母、数字、空格和标点。',
  'as2-names-taken': '端口 {ports} 已使用这两个 AS2 名称，而传入的消息只能对应一个端口。',
  'as2-needs-own-key': '签名和解密需要我方自己的证书。请选择一个，或在“密钥”页生成。',
  'as2-needs-certificate': '加密和验证签名需要合作伙伴的证书。',
};

export const as2Logs = {
  'as2-refused': '已拒绝来自 {address} 的 AS2 请求。{reason}（{detail}）',
  'as2-receipt-unposted': '我方对 {messageId} 的回执未能送达，不再重试。{cause}',
  as2Refusals: {
    'unknown-names': '没有端口使用其中的两个 AS2 名称。',
    'receipt-host': '它要求把回执发往此端口未设置的主机。如果该主机属于合作伙伴，请将其加入“我方回执可发往的主机”。',
    receipt: '这是一份无法使用的回执。',
    'decryption-failed': '消息无法解密。对方保存的我方证书可能不对。',
    'authentication-failed': '消息不是用此端口的有效证书签名的。对方可能换了证书。',
    'integrity-check-failed': '消息在签名之后被改动过。',
    'decompression-failed': '消息无法解压。',
    'insufficient-message-security': '消息缺少此端口要求的签名或加密。',
    'unexpected-processing-error': '消息无法处理。',
  },
};

export const as2PortFields = {
  localId: { label: '我方 AS2 名称', hint: '与合作伙伴约定的名称，区分大小写。' },
  partnerId: { label: '合作伙伴的 AS2 名称' },
  localKeys: { label: '我方证书', hint: '第一个用于签名，任何一个都可解密。更换证书期间请保留旧证书。' },
  partnerCertificates: { label: '合作伙伴的证书', hint: '消息用第一个加密；任何一个的签名都会被接受。' },
  sign: {
    label: '签名',
    hint: '除非选“无”，否则传入的消息也必须签名。',
    options: {
      sha256: 'SHA-256',
      sha384: 'SHA-384',
      sha512: 'SHA-512',
      sha224: 'SHA-224',
      sha1: 'SHA-1（较弱）',
      none: '无',
    },
  },
  encrypt: {
    label: '加密',
    hint: '除非选“无”，否则传入的消息也必须加密。',
    options: {
      'aes256-cbc': 'AES-256',
      'aes192-cbc': 'AES-192',
      'aes128-cbc': 'AES-128',
      '3des-cbc': '3DES（较弱）',
      none: '无',
    },
  },
  rsaPss: { label: '使用 RSA-PSS 签名', hint: '仅在合作伙伴要求时开启。' },
  rsaOaep: { label: '使用 RSA-OAEP 加密密钥', hint: '仅在合作伙伴要求时开启。' },
  acceptExpired: { label: '接受已过期的合作伙伴证书', hint: '用于未能按时更新证书的合作伙伴。' },
  acceptCrlfSignature: {
    label: '接受按 CRLF 换行计算的签名',
    hint: '用于按 CRLF 签名、却按 LF 发送文本的程序。文件仍按收到的原样保存。',
  },
  mdn: {
    label: '要求的回执（MDN）',
    hint: '回执通过核验后，文件才算送达。',
    options: { sync: '同步：随响应返回', async: '异步：稍后发回', none: '不要求' },
  },
  signedMdn: { label: '要求回执带签名', hint: '只有带签名的回执才能作为送达凭证。' },
  mdnTimeoutSeconds: { label: '等待异步回执的时间（秒）', hint: '超时后会重发同一条消息。' },
  mdnRepeats: { label: '无回执时的重发次数', hint: '次数用完后，文件状态变为“错误”。' },
  mdnUrl: { label: '我方接收回执的 URL', hint: '留空则使用信息表上的 URL。' },
  mdnHosts: { label: '我方回执可发往的主机', hint: '除对方 URL 所在主机外，还允许发往的主机。多个请用逗号分隔。' },
  contentType: {
    label: '内容类型',
    options: {
      'application/octet-stream': '任意字节 (application/octet-stream)',
      'application/edi-x12': 'X12 (application/edi-x12)',
      'application/edifact': 'EDIFACT (application/edifact)',
      'application/xml': 'XML (application/xml)',
    },
  },
  compress: { label: '压缩', hint: '有些零售商不接受压缩的消息。' },
  base64: { label: '以 base64 发送', hint: '用于无法在二进制消息中找到签名的程序。体积会增加三分之一。' },
  oldDigestNames: { label: '把 sha-256 写作 sha256', hint: '用于较旧的程序。' },
};
