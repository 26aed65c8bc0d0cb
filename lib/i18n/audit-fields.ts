import type { channelFilter as englishFilter } from './en/channel-filter';
import type { portFields as englishPortFields } from './en/port-fields';
import type { settings as englishSettings } from './en/settings';

type Forms = {
  settings: typeof englishSettings;
  channelFilter: typeof englishFilter;
  portFields: typeof englishPortFields;
};

/** The audit log names the fields of alert channels and of single sign-on by the labels of their forms. */
export function auditFields(
  { settings, channelFilter, portFields }: Forms,
  own: { enabled: string; locales: Record<'en' | 'zh', string> },
) {
  const { alerts } = settings;
  const { smtp } = alerts;
  const { sso } = settings.access;
  return {
    name: { label: alerts.name },
    locale: { label: alerts.language, options: own.locales },
    timeZone: { label: alerts.timeZone },
    enabled: { label: own.enabled },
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
  };
}
