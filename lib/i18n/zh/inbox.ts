import type * as en from '../en/inbox';

export const inboxErrors: typeof en.inboxErrors = {
  'port-not-inbox': '端口 {id} 不是收件箱，只有收件箱才有上传链接。',
  'inbox-runs-nothing': '端口 {id} 是收件箱，只接受上传，不发送文件，也不主动收取。',
  'link-not-found': '没有这个上传链接，它可能已被吊销。',
  'link-closed': '此链接已过期、已被收回或不完整。请向提供链接的人索取新链接。',
  'link-needs-name': '缺少文件名。请在链接后加上“/”和文件名；使用 curl -T 时只加“/”即可。',
  'link-busy': '此链接最多同时上传 {limit, number} 个文件，请等其中一个结束后再试。',
  'link-rate': '此链接每分钟最多上传 {limit, number} 个文件，请在 {seconds, number} 秒后再试。',
  'link-unavailable': '暂时无法接收文件，此文件未被接收。请稍后再试。',
  'body-too-slow': '一分钟内收到的数据不足 {least}，请求已中止，未保存任何内容。',
};

export const inboxFields: typeof en.inboxFields = {
  'link-expiry-far': '请选择 {latest} 之前的时间。',
};

export const inboxAudit: typeof en.inboxAudit = {
  'link-created': '创建了上传链接 {name}，有效期至 {end}。',
  'link-revoked': '吊销了上传链接 {name}。',
};

export const uploadLinks: typeof en.uploadLinks = {
  title: '上传链接',
  text: '持有链接的人可以向此收件箱上传文件，看不到其他任何内容。',
  create: '创建链接',
  none: '还没有上传链接',
  noneText: '建议为每个合作伙伴单独创建链接。链接可在浏览器中打开，也可用于 curl。',
  name: '名称',
  nameHint: '链接给谁使用。名称会随其上传的文件显示，对方看不到。',
  created: '创建时间',
  expires: '过期时间',
  expired: '已过期',
  inDays: '{days, number} 天后',
  atTime: '指定时间…',
  time: '具体时间',
  files: '文件数',
  lastUsed: '最近上传',
  ready: '上传链接已创建',
  fromScript: '在脚本中使用：',
  copyCommand: '复制命令',
  localOnly: '此地址只能在服务器本机上使用。请在启动 Breakwater 时用 --public-url 指定合作伙伴能访问的地址。',
  unencrypted: '此链接使用明文 HTTP，链接和文件在传输中均未加密。在内网之外请使用 HTTPS。',
  revoke: '吊销',
  remove: '移除',
  revokeTitle: '吊销链接 {name}？',
  revokeText: '链接立即失效，正在进行的上传也会中止。已收到的文件不受影响。',
  revoked: '链接 {name} 已吊销。',
};

export const uploadPage: typeof en.uploadPage = {
  title: '上传文件',
  closed: '此链接无法使用',
  drop: '将文件拖到这里，或',
  choose: '选择文件',
  noScript: '此页面需要 JavaScript。也可以使用下方的命令，把 URL 换成本页地址。',
  names: '文件名',
  largest: '文件大小上限',
  expires: '链接有效期至',
  summary: '共 {total} 个，已接收 {count} 个',
  waiting: '等待中',
  storing: '正在保存…',
  received: '已接收',
  notReceived: '未接收',
  cancel: '取消',
  cancelled: '你已取消此上传。',
  broken: '上传中断。请检查网络后重试，文件不会被重复接收。',
  folder: '这是文件夹，请拖入其中的文件。',
  retry: '重试',
  receipt: '回执',
  save: '保存回执',
  time: '接收时间',
  size: '字节数',
  number: '回执编号',
  fromScript: '用脚本上传',
};
