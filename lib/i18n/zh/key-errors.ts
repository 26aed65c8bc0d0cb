export const keyErrors = {
  'file-still-rejected': '已重新检查 {name}，它仍处于错误状态。{cause}',
  'key-not-found': '密钥 {id} 不存在。',
  'key-in-use': '密钥 {name} 正被 {ports} 使用。请先从这些端口的设置中移除它。',
};

export const keyFields = {
  'key-unreadable':
    'Breakwater 无法将此内容识别为密钥或证书。支持 PGP 密钥、证书（PEM、DER、p7b、pfx）和 SSH 密钥。请粘贴完整内容，包括 BEGIN 和 END 行。',
  'key-several': '其中包含 {count, number} 个密钥。请逐个导入。',
  'key-mismatch': '私钥与随附的证书均不匹配。',
  'key-costly': '解锁此 pfx 文件耗时过长。请以不超过 200,000 次迭代重新导出，或导出为 PEM。',
  'key-passphrase-needed': '此密钥已加密。请输入其口令。',
  'key-passphrase-wrong': '此口令无法解锁该密钥。',
  'key-text-or-file': 'text 和 base64 只能提供其一。',
  'key-unknown': '密钥 {id} 不存在。请先在“密钥”页面添加。',
  'key-wrong-kind': '{name} 不是{kind, select, pgp { PGP 密钥} x509 {证书} other { SSH 密钥}}。',
  'key-needs-private': 'Breakwater 只有 {name} 的公钥。请选择己方的密钥。',
  'key-cannot': '{name} 不能用于{purpose, select, encrypt {加密} other {签名}}：它不具备此用途，或已被吊销。',
  'needs-verify-key': '请同时选择用于验签的密钥，否则无法确认此类文件是否完整。',
};

export const keyAudit = {
  'key-imported': '导入了密钥 {name}（{fingerprint}）。',
  'key-made': '生成了密钥 {name}（{fingerprint}）。',
  'key-updated': '通过导入更新了密钥 {name}（{fingerprint}）。',
  'key-renamed': '将密钥 {from} 重命名为 {name}。',
  'key-deleted': '删除了密钥 {name}（{fingerprint}）。',
};
