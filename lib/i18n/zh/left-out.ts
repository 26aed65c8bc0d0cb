export const leftOut = {
  title: '上次运行未接收来源中的 {count, number} 项',
  show: '查看名称和原因',
  more: '另有 {count, number} 项。',
  unchecked: {
    label: '未能检查',
    name: '服务器不告知是否已存在同名文件。',
    size: '服务器不告知已存储该文件的多少内容。',
  },
};
