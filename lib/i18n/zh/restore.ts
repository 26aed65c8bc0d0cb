export const restore = {
  title: '这是恢复出来的副本，所有文件均已停止传输',
  text: '管理员放行之前，不会发送或接收任何文件。{count, plural, =0 {} other {有 # 个未发送的文件可能已在副本生成之后送达。}}',
  open: '放行…',
  confirmTitle: '放行此副本？',
  confirmText: '所有端口将恢复发送和接收。请先确认：',
  checks: {
    original: '此副本的来源 Breakwater 已经停止运行。',
    unsent: '已删除合作方已经收到的未发送文件。其余文件会照常发送，并标记为可能重复。',
    sources: '在来源保留文件的端口会再次接收副本生成之后到达的文件。如有影响，请先为该端口设置维护时段。',
  },
  confirm: '放行',
  released: '已放行，文件恢复传输。',
};

export const restoreErrors = {
  'restore-not-released': '这是恢复出来的副本。管理员放行之前，不会发送或接收任何文件。',
};
