export const incidents = {
  title: '故障',
  open: '故障始于 <time></time>{duration, select, none {} other {，已持续 {duration}}}',
  endsWhen:
    '{direction, select, send {有文件送达后故障才会结束。} receive {来源恢复响应后故障才会结束。} other {发送和接收均恢复后故障才会结束。}}保存设置不会结束故障。',
  availability: {
    title: '可用率',
    lastSuccess: '上次成功',
    strip: '近 {days} 天可用率',
    day: '{date}：{downtime, select, none {无中断} unknown {无数据} other {中断 {downtime}}}',
    report: '报告',
  },
  message: {
    open: '给合作伙伴的消息',
    description: '确认内容后，粘贴到邮件或聊天中。',
    descriptionWithContact: '确认内容后，发送给 {contact}',
    language: '语言',
    text: '消息',
    copy: '复制消息',
    copied: '消息已复制',
    notCopied: '浏览器未能复制，请选中文字后手动复制。',
    greeting: '您好：',
    since:
      '自 {time} 起，我方一直无法{direction, select, send {向贵方发送文件} receive {从贵方获取文件} other {与贵方收发文件}}。',
    cause: '我方看到的情况：{cause}',
    detail: '原始错误信息：{detail}',
    waiting: '目前有 {count, number} 个文件等待发送，最早的自 {time} 起等待至今。',
    request: '烦请贵方排查，并在恢复后告知我方。谢谢！',
  },
  acknowledge: {
    submit: '认领',
    title: '认领端口 {id} 的故障',
    explanation: '所有人都会看到由你处理，提醒也随之停止。端口的退避状态不受影响。',
    note: '备注',
    noteHint: '可选。例如联系了谁、对方如何答复。',
    done: '已认领',
    by: '已由 <who></who> 认领（<ago></ago>）',
    change: '修改备注或接手',
    nobody: '尚未认领',
  },
};

export const incidentErrors = {
  'incident-resolved': '故障 {id} 已结束。',
  'incident-not-found': '故障 {id} 不存在。',
};

export const incidentAudit = {
  'incident-acknowledged': '认领了故障 {id}。',
  'incident-noted': '认领了故障 {id}：{note}',
};
