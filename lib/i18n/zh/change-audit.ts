import { access } from './access';
import { channelFilter } from './channel-filter';
import { portFields } from './port-fields';
import { settings } from './settings';

const { sso } = access;
const { alerts } = settings;
const { smtp } = alerts;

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
  /** Those of alert channels and of single sign-on, by the labels of their forms. */
  fields: {
    name: { label: alerts.name },
    locale: { label: alerts.language, options: { en: '英文', zh: '中文' } },
    timeZone: { label: alerts.timeZone },
    enabled: { label: '已启用' },
    partners: { label: channelFilter.partners },
    priorities: { label: channelFilter.priorities, options: portFields.priority.options },
    events: { label: channelFilter.events },
    url: { label: alerts.url },
    secret: { label: alerts.secret },
    host: { label: smtp.host },
    tcpPort: { label: smtp.tcpPort },
    tls: { label: smtp.tls, options: smtp.modes },
    username: { label: smtp.username },
    password: { label: smtp.password },
    caCertificate: { label: smtp.ca },
    from: { label: smtp.from },
    to: { label: smtp.to },
    consoleUrl: { label: sso.consoleUrl },
    issuer: { label: sso.issuer },
    clientId: { label: sso.clientId },
    clientSecret: { label: sso.clientSecret },
    scopes: { label: sso.scopes },
    roleClaim: { label: sso.roleClaim },
    rules: { label: sso.mappings },
    allowsPasswords: { label: sso.passwords },
  },
};
