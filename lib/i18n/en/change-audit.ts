import { access } from './access';
import { channelFilter } from './channel-filter';
import { portFields } from './port-fields';
import { settings } from './settings';

const { sso } = access;
const { alerts } = settings;
const { smtp } = alerts;

export const changeAudit = {
  'channel-changed': 'Saved the alert channel {name}, and changed {fields}.',
  values: {
    change: '{label} ({from} → {to})',
    none: 'none',
    secret: 'hidden',
    separator: '; ',
    ports: '{ports}',
    partner: 'partner {name}',
    limited: '{role}, limited to {scope}',
    limit: ' Limited to {scope}.',
    before: ' Before: {grant}.',
    deadline:
      '{name}: {direction, select, send {send} other {receive}} at least {atLeast, number} of {mask} by {cron} {timeZone}, warn {warning} before{skipCount, plural, =0 {} other {, skip {skipped}}}',
  },
  /** Those of alert channels and of single sign-on, by the labels of their forms. */
  fields: {
    name: { label: alerts.name },
    locale: { label: alerts.language, options: { en: 'English', zh: 'Chinese' } },
    timeZone: { label: alerts.timeZone },
    enabled: { label: 'Turned on' },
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
