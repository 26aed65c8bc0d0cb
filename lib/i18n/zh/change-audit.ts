import { auditFields } from '../audit-fields';
import { channelFilter } from './channel-filter';
import { portFields } from './port-fields';
import { settings } from './settings';

export const changeAudit = {
  'channel-changed': '保存了告警渠道 {name}，更改了 {fields}。',
  values: {
    change: '{label}（{from} → {to}）',
    none: '无',
    secret: '已隐藏',
    separator: '；',
    ports: '{ports}',
    partner: '合作伙伴 {name}',
    limited: '{role}，仅限 {scope}',
    limit: '仅限 {scope}。',
    before: '此前为：{grant}。',
    deadline:
      '{name}：在 {cron} {timeZone} 之前至少{direction, select, send {发送} other {接收}} {atLeast, number} 个 {mask}，提前 {warning} 预警{skipCount, plural, =0 {} other {，跳过 {skipped}}}',
  },
  fields: auditFields(
    { settings, channelFilter, portFields },
    { enabled: '已启用', locales: { en: '英文', zh: '中文' } },
  ),
};
