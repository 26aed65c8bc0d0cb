import { filesNamedIn } from '@/db/files/remove';
import type { Row } from '@/db/schema/tables';
import { listOf } from '@/lib/alerts/wording';
import { bytesText } from '@/lib/i18n/amounts';
import type { Words } from '@/lib/i18n/words';
import type { BackoffEndReason } from '@/lib/model/log-entry';
import type { Values } from '@/lib/model/problem';

const mostNamed = 5;

/** A row may name a field that this version no longer has. */
function labelOr(path: string, key: string, { t }: Words): string {
  const known = key as 'common.save';
  return t.has(known) ? t(known) : path;
}

function portFieldLabel(path: string, words: Words): string {
  const name = path
    .replace(/\.type$/, '')
    .split('.')
    .at(-1);
  return labelOr(path, `portFields.${name}.label`, words);
}

function settingValue(path: string, value: string, { t, duration }: Words): string {
  if (value === 'true' || value === 'false') return t(value === 'true' ? 'ports.form.on' : 'ports.form.off');
  if (path.endsWith('Seconds')) return duration(Number(value));
  if (path.endsWith('Days')) return t('common.duration.days', { count: Number(value) });
  return path.endsWith('Bytes') ? bytesText(Number(value)) : value;
}

/** Stored as `retention.contentDays 90 → 30`. */
function settingChange(change: string, words: Words): string {
  const [path = '', from = '', , to = ''] = change.split(' ');
  const label = labelOr(path, `settings.${path}`, words);
  return `${label} ${settingValue(path, from, words)} → ${settingValue(path, to, words)}`;
}

/** Rows store the names that the API uses. A reader gets those of the forms. */
export function auditMessage(row: Row<'auditLog'>, words: Words): string {
  const { action, details } = row;
  const { t } = words;
  const each = (list: string | number, word: (item: string, words: Words) => string): string =>
    String(list)
      .split(', ')
      .map((item) => word(item, words))
      .join(t('alerts.listSeparator'));

  const values: Values = { ...details };
  if (action === 'backoff-cleared') values.reason = t(`logs.reasons.${details.reason as BackoffEndReason}`);
  if (action === 'settings-saved' && details.changes) values.changes = each(details.changes, settingChange);
  if (action.startsWith('port-') && details.fields) values.fields = each(details.fields, portFieldLabel);
  const names = filesNamedIn(row).map(({ name }) => name);
  if (names.length === 0) return words.phrase('audit', { code: action, values });
  return t('audit.files-deleted-by-name', {
    count: names.length,
    names: listOf(names, names.length, mostNamed, words),
  });
}
