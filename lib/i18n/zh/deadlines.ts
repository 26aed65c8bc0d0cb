export const deadlines = {
  states: { waiting: '等待中', met: '已达成', 'at-risk': '有风险', missed: '已错过', late: '逾期达成' },
  risks: {
    time: '尚未达成，且即将到期。',
    pause: '端口的暂停会持续到截止时间之后。',
    hold: '端口的维护会持续到截止时间之后。',
  },
  alert: {
    due: '“{name}”：须在 {due} 前{direction, select, send {发送} other {收到}}{count, plural, =0 {所有} other {至少 # 个}}匹配 {mask} 的文件。',
    late: '已于 {time} 达成。',
    advice:
      '{direction, select, send {在端口的“交易”页可查看哪些文件已入队，以及等待的原因。} other {请查看端口的上次处理结果，并向合作伙伴确认是否已发出文件。}}',
  },
  next: '下一个截止时间',
  due: '“{name}”将于 <time></time> 到期（<left></left>）',
  wasDue: '“{name}”已于 <time></time> 到期（<left></left>）',
  progress: '已{direction, select, send {发送} other {收到}} {files, number}/{count, number} 个文件',
  stillWaiting: '仍有匹配的文件在等待',
  earlyRuns:
    '为赶上“{name}”，此端口在暂停期间会提前尝试：下一次在 <time></time>，之后每 {interval}一次，直到达成或到期满一小时。尝试失败不会延长暂停。',
  past: {
    open: '全部到期记录',
    title: '{id} 的截止时间',
    name: '名称',
    due: '到期时间',
    state: '结果',
    metAt: '达成时间',
  },
  editor: {
    title: '截止时间',
    hint: '在文件逾期之前得到提醒。临近截止时间时，已暂停的端口会提前尝试。',
    add: '添加截止时间',
    remove: '移除',
    numbered: '截止时间 {number}',
    name: '截止时间名称',
    direction: '文件须已',
    directions: { receive: '收到', send: '发送' },
    mask: '计入的文件',
    maskHint: '例如 *.edi, *.xml。空文件不计入。',
    atLeast: '至少',
    atLeastHint:
      '{direction, select, send {且不能有此类文件仍在等待。填 0 则只要求这一点。} other {从上一个到期时间起计数。}}',
    repeats: '到期方式',
    weekly: '在选定日期的固定时间',
    custom: '按 cron 表达式',
    time: '不晚于',
    noTime: '请输入时间。',
    days: '每周',
    noDays: '请至少选择一天。',
    cron: '到期表达式',
    cronHint: '依次为分、时、日、月、星期。0 12 L * * 表示每月最后一天中午。',
    timeZone: '所在时区',
    skipDates: '排除日期',
    skipDatesHint: '节假日，例如 2027-10-01, 2027-10-02。',
    warn: '提前多久提醒',
    nextDue: '接下来的到期时间：',
    incomplete: '填写完整后即可看到到期时间。',
  },
  sentence:
    '{direction, select, send {发送} other {收到}}{count, plural, =0 {所有} other {至少 # 个}}{mask, select, any {} other {匹配 {pattern} 的}}文件。{when}{skipped, plural, =0 {} other {，排除 # 个日期}}。',
  sample: { name: '每小时的发票', partner: '示例贸易公司' },
};

export const deadlineFields = {
  'deadline-date': '请按年、月、日输入日期，例如 2027-10-01。',
  'deadline-name-repeated': '此端口已有同名的截止时间。',
  'deadline-cannot-send': '此端口没有发送文件夹或 URL，不能设置发送的截止时间。',
  'deadline-cannot-receive': '此端口没有接收文件夹或 URL，不能设置接收的截止时间。',
};

export const deadlineLogs = {
  'deadline-at-risk': '截止时间“{name}”（{due} 到期）有风险。',
  'deadline-missed': '已错过截止时间“{name}”（{due} 到期）。',
  'deadline-late': '截止时间“{name}”（{due} 到期）已逾期达成。',
};
