const requeue = '然后将文件重新排队。';

export const keyCauses = {
  'key-missing': {
    message: '“密钥”页面中没有密钥 {key}，或缺少其私钥。',
    advice: '请在该页面导入它，或在端口设置中改选其他密钥，然后保存端口。',
  },
  'key-expired': {
    message: '密钥 {key} 已过期。',
    advice: '请在“密钥”页面导入续期后的密钥，或在端口设置中选择新密钥，然后保存端口。',
  },
  'key-unusable': {
    message: '密钥 {key} 已被吊销、尚未生效或不具备此用途。',
    advice: '请向其所有者索取现行密钥，并在端口设置中选用。',
  },
  'pgp-weak-key': {
    message: '密钥 {key} 是 DSA、ElGamal 或过短的 RSA 密钥，需要开启端口的 PGP 设置“允许弱密钥”（pgp.allowWeakKeys）。',
    advice: '请索取至少 2,048 位的 RSA 密钥。在此之前可开启该设置。',
  },
  'pgp-key-use': {
    message: '密钥被用于其未声明的用途，需要开启端口的 PGP 设置“不限制密钥用途”（pgp.allowAnyKeyUse）。',
    advice: '旧版 PGP 软件常有此问题。如果合作伙伴无法更改，请开启该设置。',
  },
  'bad-signature': {
    message: '文件的签名无效。',
    advice: '请勿信任此文件，并请合作伙伴重新签名后发送。',
  },
  'pgp-unsigned': {
    message: '文件没有可验证的签名。',
    advice: '请合作伙伴在消息内附上第 4 版签名。如果对方从不签名，请清空“验签密钥”并将文件重新排队。',
  },
  'pgp-other-signer': {
    message: '为文件签名的密钥不属于此端口。',
    advice: `如果合作伙伴换了密钥，请与对方核对指纹后将其加入“验签密钥”，${requeue}`,
  },
  'pgp-sha1': {
    message: '文件使用 SHA-1 签名，需要开启端口的 PGP 设置“允许 SHA-1 签名”（pgp.allowSha1）。',
    advice: `请合作伙伴改用 SHA-256 签名。在此之前可开启该设置，${requeue}`,
  },
  undecryptable: {
    message: '文件无法解密或解压。',
    advice: '文件不完整、被改动过，或使用了不受支持的加密算法。请合作伙伴使用 AES 重新发送。',
  },
  'unpacks-too-large': {
    message: '文件解包后超过了大小上限，或同时超过了 256 MiB 和解包前大小的 200 倍。',
    advice: `如果文件确实这么大，请合作伙伴不压缩直接发送。若是超过了大小上限，可由管理员在“设置”中提高上限，${requeue}`,
  },
  'pgp-no-message': {
    message: '文件不是 PGP 消息。',
    advice: '请合作伙伴使用 PGP 发送。如果该文件夹中本就有其他文件，请用端口的文件掩码排除它们。',
  },
  'pgp-not-encrypted': {
    message: '文件未加密。',
    advice: `请合作伙伴加密后发送。如果对方只签名，请清空“解密密钥”，${requeue}`,
  },
  'pgp-other-key': {
    message: '加密文件所用的密钥不属于此端口。',
    advice: '请将该密钥加入“解密密钥”并将文件重新排队，或把己方现行的公钥发给合作伙伴。',
  },
  'pgp-no-integrity': {
    message: '文件没有修改检测码，需要开启端口的 PGP 设置“允许无完整性保护的文件”（pgp.allowNoIntegrity）。',
    advice: `请合作伙伴启用 MDC。在此之前可开启该设置，${requeue}`,
  },
};
