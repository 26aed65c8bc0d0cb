export const proxyCauses = {
  proxy: {
    message: '无法连接代理服务器 {proxy}。',
    advice: '尚未联系到合作伙伴。请确认代理服务器在运行，并检查全局设置或端口设置中的代理地址。',
  },
  'proxy-login': {
    message: '代理服务器 {proxy} 拒绝了我们的登录。',
    advice: '尚未联系到合作伙伴。请检查全局设置或端口设置中代理地址里的用户名和密码。',
  },
  'proxy-protocol': {
    message: '代理服务器 {proxy} 的应答不符合该类代理的协议。',
    advice: '请检查其 TCP 端口、地址应以 http:// 还是 socks5:// 开头，以及它是否允许本服务器访问。',
  },
  'proxy-forbidden': {
    message: '代理服务器 {proxy} 不允许连接 {host}。',
    advice: '请代理管理员放行该主机和 TCP 端口。许多代理只允许 443，而 FTP 还需要其被动模式端口。',
  },
  'proxy-no-route': {
    message: '无法通过代理服务器 {proxy} 连接 {host}。',
    advice: '代理服务器本身有响应。请检查主机和 TCP 端口，并向合作伙伴确认其服务器正常且允许代理的地址访问。',
  },
  'proxy-timeout': {
    message: '{host} 未在规定时间内通过代理服务器 {proxy} 响应。',
    advice: '请向合作伙伴确认其服务器正常且允许代理的地址访问。如果其他合作伙伴也无响应，请检查代理服务器。',
  },
};

export const proxyFields = {
  proxy: '请输入类似 http://proxy.example.com:3128 或 socks5://user:password@proxy.example.com:1080 的地址。',
  'proxy-bypass': '请输入主机名、域名或单个 IP 地址，并以逗号分隔。',
  'proxy-password-again': '请将星号替换为密码。已保存的密码仅对同一代理和用户保留。',
};

export const proxyPortFields = {
  proxy: {
    label: '代理服务器',
    hint: '以 http:// 或 socks5:// 开头的地址。留空则使用全局代理，填写 none 则直接连接。',
  },
};

export const network = {
  title: '出站代理',
  text: '端口和告警通过它对外连接。每个端口也可以指定自己的代理或不使用代理。',
  proxy: '代理地址',
  proxyHint: '支持 HTTP 或 SOCKS5。留空则直接连接。密码保存后不再显示。',
  proxyBypass: '直接连接的主机',
  proxyBypassHint: '例如内部邮件服务器。域名包含其子域名。',
  effect: '保存后，使用它的端口会重新连接。因无法连接而暂停的端口会结束退避并立即重试；维护时段不受影响。',
};
