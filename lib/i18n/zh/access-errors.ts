import { access } from './access';
import { changeAudit } from './change-audit';

const ssoErrors = Object.fromEntries(
  Object.entries(access.sso.failures).map(([reason, text]) => [`sso-${reason}`, text]),
);
const times = '{count, plural, =1 {} other { # 次，最近一次在 {last}}}';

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
  'uploads-only': '上传者只能上传文件。',
  'needs-all-ports': '此操作涉及所有端口，而你只能访问其中一部分。',
  'key-outside-scope': '你无权访问的端口也在使用此密钥。请联系可访问所有端口的人。',
  'routes-outside-scope': '此端口会将文件路由到你无权访问的端口，因此你不能复制它，也不能修改它的路由。',
  ...ssoErrors,
  'passwords-off': '密码登录已关闭。请使用单点登录。',
  'sso-no-password-admin': '没有任何管理员设有密码。请先设置一个，否则将无人能够登录。',
  'token-not-found': '该令牌不存在。',
  'token-expiry-past': '令牌的过期时间不能早于现在。',
  'token-missing': '请在请求头“Authorization: Bearer TOKEN”中提供 API 令牌。',
  'token-refused': '此 API 令牌不存在、已过期或已被撤销。',
  'other-origin': '此请求来自其他网站，已被拒绝。',
  'route-not-found': '该接口不存在。全部接口见 /api/v1/openapi.json。',
  'method-not-allowed': '该接口不支持 {method}，仅支持 {allowed}。',
  'id-differs': '请求中的“{field}”与路径中的 ID 不一致。ID 不能修改。',
  'url-encoding': 'URL 格式有误。请按 UTF-8 对空格等字符做百分号编码。',
  'header-malformed': '某个请求头无效，或被折成了多行。',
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
  'scope-needed': '上传者至少需要一个端口或合作伙伴。',
  'scope-empty': '请至少指定一个端口或合作伙伴。如需所有端口，请将两项都设为 null。',
  'scope-on-admin': '管理员可访问所有端口。请选择其他角色，或取消限制。',
  'scope-port-unknown': '端口 {id} 不存在。',
  'id-outside-scope': '你只能访问指定的端口，此端口不在其中。',
  'partner-outside-scope':
    '{count, plural, =0 {你无权修改端口的合作伙伴。} other {请选择你有权访问的合作伙伴：{partners}。}}',
  'routes-outside-scope': '它指向你无权访问的端口，因此不能修改。',
  'place-outside-scope': '你无权访问的某个端口使用了同一账号或文件夹。请联系可访问所有端口的人来设置。',
  'sso-url': '请输入网址，例如 https://login.example.com。',
  'sso-needs-https': '身份提供方必须使用 HTTPS，除非它运行在本机上。',
  'sso-discovery': '此地址没有同名的 OpenID Connect 身份提供方响应（{detail}）。',
  'sso-value-repeated': '前面的规则已使用此值，这条规则永远不会生效。',
  'sso-no-admin': '必须有一条规则授予管理员角色，且已有管理员通过此身份提供方登录，才能关闭密码登录。',
  'expiry-past': '请选择将来的时间。',
};

export const accessAudit = {
  ...changeAudit,
  'user-added': '添加了{role, select, admin {管理员} operator {操作员} uploader {上传者} other {查看者}} {email}。',
  'user-role-set': '将 {email} 设为{role, select, admin {管理员} operator {操作员} uploader {上传者} other {查看者}}。',
  'logged-in': '从 {address} 登录。',
  'logged-in-by-sso': '从 {address} 通过单点登录进入。',
  'login-failed': `以 {email} 登录失败${times}，来自 {address}。`,
  'login-failed-unknown': `以不存在的用户登录失败${times}，来自 {address}。`,
  'sso-refused-denied': `单点登录失败${times}：身份提供方拒绝了登录（{detail}）。`,
  'sso-refused-provider': `单点登录失败${times}：与身份提供方的交互出错（{detail}）。`,
  'sso-refused-no-role': `{email} 单点登录失败${times}：没有规则匹配声明的值（{detail}）。`,
  'sso-refused-no-email': `单点登录失败${times}：主体 {detail} 没有已验证的邮箱。`,
  'sso-refused-email-taken': `{email} 单点登录失败${times}：已有其他账号使用此邮箱。移除该账号后即可登录。`,
  'sso-refused-last-admin': `{email} 单点登录失败${times}：这会使唯一的管理员失去角色。`,
  'sso-saved': '保存了单点登录，更改了 {fields}。',
  'sso-removed': '移除了单点登录。',
  'user-removed': '移除了用户 {email}。',
  'password-reset': '重置了 {email} 的密码。',
  'password-changed': '修改了自己的密码。',
  'token-created':
    '创建了{role, select, admin {管理员} operator {操作员} uploader {上传者} other {查看者}}令牌“{name}”。',
  'token-kept': '保留了已移除用户的令牌“{name}”。',
  'token-revoked': '撤销了令牌“{name}”。',
};
