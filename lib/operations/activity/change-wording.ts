import { bytesText } from '@/lib/i18n/amounts';
import type { Words } from '@/lib/i18n/words';
import type { Role } from '@/lib/model/actor';
import type { Deadline } from '@/lib/model/deadline';
import type { Route } from '@/lib/model/port';
import { mask } from '@/lib/model/port-types/hidden-parts';
import type { Schedule } from '@/lib/model/schedule';
import type { Scope } from '@/lib/model/scope';

/** `key` is the field's place in the catalogue, where its options are too. */
type Field = { name: string; key: string; words: Words };

/** A row may name a field, or an option, that this version no longer has. */
export function textOr(fallback: string, key: string, { t }: Words): string {
  const known = key as 'common.save';
  return t.has(known) && typeof t.raw(known) === 'string' ? t(known) : fallback;
}

export const joined = (items: string[], { t }: Words): string => items.join(t('alerts.listSeparator'));

/** As a phrase, since that masks the ports which the reader cannot see. */
const portsText = (ids: string[], words: Words): string =>
  words.phrase('audit', { code: 'values.ports', values: { ports: ids.join(', ') } });

export function grantText({ role, scope }: { role: Role; scope?: Scope | null }, words: Words): string {
  const { t } = words;
  if (!scope) return t(`common.roles.${role}`);
  return t('audit.values.limited', { role: t(`common.roles.${role}`), scope: scopeText(scope, words) });
}

export function scopeText({ ports, partners }: Scope, words: Words): string {
  return joined([...ports, ...partners.map((name) => words.t('audit.values.partner', { name }))], words);
}

function routeText({ mask: fileMask, contains, to }: Route, words: Words): string {
  return `${[fileMask ?? '*', contains && `“${contains}”`].filter(Boolean).join(' ')}: ${portsText(to, words)}`;
}

function deadlineText(
  { name, direction, cron, timeZone, mask, atLeast, warnSeconds, skipDates }: Deadline,
  words: Words,
): string {
  const values = { name, direction, cron, timeZone, mask, atLeast, warning: words.duration(warnSeconds) };
  return words.t('audit.values.deadline', {
    ...values,
    skipCount: skipDates.length,
    skipped: joined(skipDates, words),
  });
}

function scheduleText(schedule: Schedule, { t, duration }: Words): string {
  return 'everySeconds' in schedule
    ? t('automation.schedule.everyInWords', { duration: duration(schedule.everySeconds) })
    : t('automation.schedule.cronInWords', { words: schedule.cron, timeZone: schedule.timeZone });
}

function listText(items: unknown[], field: Field): string {
  const { name, words } = field;
  const texts = items.map((item) => {
    if (name === 'routes') return routeText(item as Route, words);
    if (name === 'deadlines') return deadlineText(item as Deadline, words);
    if (name !== 'rules') return valueText(item, field);
    const rule = item as { value: string; role: Role };
    return `${rule.value}: ${grantText(rule, words)}`;
  });
  return typeof items[0] === 'object' ? texts.join(words.t('audit.values.separator')) : joined(texts, words);
}

function numberText(value: number, { name, words }: Field): string {
  if (name.endsWith('Seconds')) return words.duration(value);
  if (name.endsWith('Days')) return words.t('common.duration.days', { count: value });
  return name.endsWith('Bytes') ? bytesText(value) : String(value);
}

export function valueText(value: unknown, field: Field): string {
  const { name, key, words } = field;
  const { t } = words;
  if (value === null || value === '' || (Array.isArray(value) && value.length === 0)) return t('audit.values.none');
  if (value === mask) return t('audit.values.secret');
  if (typeof value === 'boolean') return t(value ? 'ports.form.on' : 'ports.form.off');
  if (typeof value === 'number') return numberText(value, field);
  if (Array.isArray(value)) return listText(value, field);
  if (name.endsWith('Schedule')) return scheduleText(value as Schedule, words);
  if (typeof value !== 'string') return JSON.stringify(value);
  if (name === 'forwardTo') return portsText([value], words);
  return /^[\w-]+$/.test(value) ? textOr(value, `${key}.options.${value}`, words) : value;
}

/** Only the label if the two read the same, as a secret's do. */
export function changeText(label: string, pair: unknown[] | null | undefined, field: Field): string {
  const [from = '', to = ''] = pair?.map((value) => valueText(value, field)) ?? [];
  return from === to ? label : field.words.t('audit.values.change', { label, from, to });
}
