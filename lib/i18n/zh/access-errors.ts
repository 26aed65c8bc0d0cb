export const accessErrors = {
  'login-failed': '邮箱或密码不正确。',
  'too-many-logins': '密码错误次数过多，请 {seconds} 秒后再试。',
  'session-ended': '登录已失效，请重新登录。',
  'setup-code-wrong': '此初始化链接无效。请使用 Breakwater 启动时输出的链接。',
  'setup-done': '首位管理员已创建，请直接登录。',
  'password-wrong': '当前密码不正确。',
  'not-a-user': '只有已登录的用户才能修改密码。',
  'user-exists': '用户 {email} 已存在。',
  'user-not-found': '用户 {user} 不存在。',
  'last-admin': '{email} 是唯一的管理员。请先将另一位用户设为管理员。',
  'token-not-found': '该令牌不存在。',
  'token-expiry-past': '令牌的过期时间不能早于现在。',
  'token-missing': '请在请求头“Authorization: Bearer TOKEN”中提供 API 令牌。',
  'token-refused': '此 API 令牌不存在、已过期或已被撤销。',
  'other-origin': '此请求来自其他网站，已被拒绝。',
  'route-not-found': '该接口不存在。全部接口见 /api/v1/openapi.json。',
  'method-not-allowed': '该接口不支持 {method}，仅支持 {allowed}。',
  'id-differs': '请求中的“{field}”与路径中的 ID 不一致。ID 不能修改。',
  'url-encoding': 'URL 格式有误。请按 UTF-8 对空格等字符做百分号编码。',
  'headers-too-large': 'URL 与请求头的总大小超过了 16 KiB 的上限。',
  'body-too-large': '请求体超过了 {limit} 的上限。',
  'body-not-utf8': '内容不是 UTF-8 文本。请以 UTF-8 重新保存或发送，不要使用 UTF-16 或“Unicode”。',
  'body-not-json':
    '内容不是有效的 JSON{position, select, unknown {} other {（第 {position} 个字符处）}}。请检查引号、逗号和括号。',
  'body-not-object': '请发送带有字段名的 JSON 对象。',
  'body-stalled': '已有 {seconds} 秒未收到数据，请求已中止，未保存任何内容。',
  'stopped-during-run': '本次运行结束前 Breakwater 已停止。文件不会丢失，请查看该端口的文件状态。',
  'engine-stalled': '自动化服务已停滞，请查看服务器日志。',
  'console-unavailable': '控制台加载失败，请查看服务器日志。API 和自动化仍在运行。',
};

export const accessFields = {
  'email-taken': '已有用户使用此邮箱。',
  'password-wrong': '这不是你当前的密码。',
  'expiry-past': '请选择将来的时间。',
};

export const accessAudit = {
  'user-added': '添加了{role, select, admin {管理员} operator {操作员} other {查看者}} {email}。',
  'user-role-set': '将 {email} 设为{role, select, admin {管理员} operator {操作员} other {查看者}}。',
  'user-removed': '移除了用户 {email}。',
  'password-reset': '重置了 {email} 的密码。',
  'password-changed': '修改了自己的密码。',
  'token-created': '创建了{role, select, admin {管理员} operator {操作员} other {查看者}}令牌“{name}”。',
  'token-kept': '保留了已移除用户的令牌“{name}”。',
  'token-revoked': '撤销了令牌“{name}”。',
};
