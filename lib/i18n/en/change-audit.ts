import { auditFields } from '../audit-fields';
import { channelFilter } from './channel-filter';
import { portFields } from './port-fields';
import { settings } from './settings';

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
  fields: auditFields(
    { settings, channelFilter, portFields },
    { enabled: 'Turned on', locales: { en: 'English', zh: 'Chinese' } },
  ),
};
