export const routeErrors = {
  'file-not-unrouted': '{name} 不是未路由的文件。只有未匹配任何路由的文件才能重新路由。',
};

export const routeFields = {
  'template-unknown':
    "无法识别 {text}。可用 '{name}'、'{stem}'、'{ext}'、'{folder}'、'{date:yyyyMMdd}'、'{seq:4}' 或 '{id}'。",
  'template-path': '名称不能以 / 开头或结尾，其中任何一段也不能只有点号。',
};

export const routeAudit = {
  'file-routed': '重新路由了 {name}（{id}）。',
  'files-routed': '重新路由了 {count, number} 个文件。',
};

export const routePortFields = {
  routes: { label: '路由' },
  nameTemplate: {
    label: '文件名模板',
    hint: "留空则保留原名。可用 '{name}'、'{stem}'、'{ext}'、'{folder}'、'{date:yyyyMMdd}'、'{seq:4}' 和 '{id}'。/ 表示子文件夹。",
  },
  timeZone: { label: '日期所用时区' },
  order: {
    label: '发送顺序',
    hint: '严格顺序每次只发送一个文件。某个文件失败时，其余文件会等到它发出或被搁置。',
    options: { any: '允许越过失败的文件', strict: '严格顺序' },
  },
  contentDays: {
    label: '内容保留时间',
    hint: '从送达时算起；收到的文件在路由或下载后，从接收时算起。记录照常保留，副本遵循各自端口的设置。',
  },
};

export const routes = {
  editor: {
    title: '路由',
    hint: '决定收到的文件发往何处。以第一条匹配的路由为准，各副本互不等待。',
    route: '路由 {number}',
    mask: '文件名匹配',
    anyName: '任意文件名',
    contains: '内容包含',
    anyContents: '任意内容',
    to: '发往',
    destination: '目标端口 {number}',
    addDestination: '添加目标端口',
    removeDestination: '移除目标端口 {number}',
    add: '添加路由',
    up: '上移路由 {number}',
    down: '下移路由 {number}',
    remove: '移除路由 {number}',
    conditions: '文件名的写法与“文件名筛选”相同。文本在前 64 KiB 中查找，区分大小写。',
    unreachable: '前面已有路由接收全部文件，此路由不会得到任何文件。',
    fallback: '接收未匹配任何路由的文件。留空时这些文件留在本端口，标记为未路由并发出告警。',
  },
  conditions: {
    all: '全部文件',
    rest: '未匹配路由的文件',
    text: '包含“{contains}”',
    both: '{mask} 且包含“{contains}”',
  },
  preview: {
    title: '文件将发往何处',
    sampleName: '示例文件名',
    sampleText: '示例内容',
    choose: '用文件试一试',
    last: '按上面的路由试算最近收到的文件，不会实际发送。',
    none: '尚未收到文件。请输入文件名，或用文件试一试。',
    incomplete: '填完路由后即可看到文件的去向。',
    file: '文件',
    route: '路由',
    to: '去向',
    noPort: '无法接收文件',
    stays: '留在本端口',
    expired: '内容已不再保留，仅按文件名试算。',
  },
  outgoing: {
    title: '命名与顺序',
    hint: '文件名及其序号在文件加入队列时即已确定。',
    example: '示例文件',
    becomes: '将命名为',
    tooLong: '此名称过长，这样的文件会变为“错误”。',
  },
  retention: {
    title: '保留期',
    hint: '适用于工资单等敏感文件。缩短保留期后，此前已送达的文件在保存一天后才受影响。',
    global: '跟随全局设置',
    globalDays: '跟随全局设置（{days, number} 天）',
    shorter: '保留更短时间',
    none: '送达后不保留',
    days: '天数',
    notShorter: '全局设置更短，以全局设置为准。',
  },
  unrouted: {
    badge: '未路由',
    title: '{count, number} 个文件未匹配任何路由',
    text: '这些文件保留在本端口。请<link>修改路由</link>，然后重新路由。',
    show: '查看这些文件',
    only: '仅未路由的文件',
    again: '重新路由',
    done: '已路由 {routed, number} 个文件。{unrouted, plural, =0 {} other {仍有 # 个未匹配任何路由。}}',
  },
  destinations: {
    title: '{count, number} 个目标端口已停止发送',
    text: '副本在那里等待。接收照常进行，其他目标端口不受影响。',
    map: '查看流向图',
  },
  blocker: {
    title: '严格顺序：{count, number} 个文件正在等待更早的文件',
    text: '{status, select, error {<link>{name}</link> 处于“错误”状态。请将其重新排队或搁置。} other {<link>{name}</link> 尚未发出。}}',
    setAside: '搁置该文件',
    behind: '等待 <link>{name}</link> 先发送',
  },
  record: { folder: '来源子文件夹', originalName: '原文件名' },
  map: {
    title: '流向图',
    subtitle: '文件的流向，以及各端口的状态和积压。有异常的排在前面。',
    search: '按端口 ID 搜索',
    troubleOnly: '仅显示异常',
    summary: '{ports, number} 个端口，{links, number} 条连线',
    sources: '来源',
    destinations: '目标',
    unsent: '{count, number} 个未发送',
    error: '{count, number} 个错误',
    unrouted: '{count, number} 个未路由',
    received: '已接收 {count, number} 个',
    fromPorts: '来自 {count, number} 个端口',
    more: '另有 {count, number} 个',
    moreInTrouble: '另有 {count, number} 个，其中 {trouble, number} 个异常',
    moreFlows: '显示更多流向（还有 {count, number} 组）',
    cut: '连线太多，无法一次画完。请通过搜索查看其余部分。',
    emptyTitle: '还没有端口转发文件',
    emptyText: '在端口的“自动化”选项卡中添加路由后，这里就会画出流向。',
    noMatch: '没有符合筛选条件的流向',
  },
};
