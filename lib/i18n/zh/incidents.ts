export const incidents = {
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
  'incident-not-found': '故障 {id} 不存在。',
};

export const incidentAudit = {
  'incident-acknowledged': '认领了故障 {id}。',
  'incident-noted': '认领了故障 {id}：{note}',
};
