import { filesNamedIn } from '@/db/files/remove';
import type { Row } from '@/db/schema/tables';
import { listOf } from '@/lib/alerts/wording';
import type { Words } from '@/lib/i18n/words';
import { type Actor, hasRole, type Role } from '@/lib/model/actor';
import type { BackoffEndReason } from '@/lib/model/log-entry';
import type { Values } from '@/lib/model/problem';
import { shownTo } from '../for-viewer';
import { changeText, grantText, joined, scopeText, textOr, valueText } from './change-wording';

const mostNamed = 5;

/** Stored as `retention.contentDays 90 → 30`. */
function settingChange(change: string, words: Words): string {
  const [path = '', from = '', , to = ''] = change.split(' ');
  const text = (value: string): string =>
    valueText(/^(\d+|true|false)$/.test(value) ? JSON.parse(value) : value, { name: path, key: '', words });
  return `${textOr(path, `settings.${path.includes('.') ? path : `network.${path}`}`, words)} ${text(from)} → ${text(to)}`;
}

/** A reader gets no value here that their role could not read on the form. */
function fieldChanges({ action, details }: Row<'auditLog'>, words: Words, reader: Actor): string {
  const isOfPort = action.startsWith('port-');
  const pairs: (unknown[] | null)[] =
    isOfPort || hasRole(reader, 'admin') ? JSON.parse(String(details.values ?? '[]')) : [];
  const texts = String(details.fields)
    .split(', ')
    .map((path, index) => {
      const header = /^settings\.headers\.(.+)/.exec(path)?.[1];
      const name = header
        ? 'headers'
        : (path
            .replace(/\.type$/, '')
            .split('.')
            .at(-1) as string);
      const key = isOfPort ? `portFields.${name}` : `audit.fields.${name}`;
      const pair = pairs[index]?.map((value) => shownTo(reader, { [name]: value })[name]);
      const label = textOr(path, `${key}.label`, words);
      return changeText(header ? `${label} ${header}` : label, pair, { name, key, words });
    });
  return joined(texts, words);
}

/** The sentences that follow a user's or a token's row: its limit, and what it had before. */
function grantNotes({ scope, earlier }: Values, words: Words): string[] {
  const before: { role: Role; scope?: string } | undefined = earlier ? JSON.parse(String(earlier)) : undefined;
  const grant = before && { role: before.role, scope: before.scope && JSON.parse(before.scope) };
  return [
    ...(scope ? [words.t('audit.values.limit', { scope: scopeText(JSON.parse(String(scope)), words) })] : []),
    ...(grant ? [words.t('audit.values.before', { grant: grantText(grant, words) })] : []),
  ];
}

/** Rows store the names and values that the API uses. A reader gets those of the forms. */
export function auditMessage(row: Row<'auditLog'>, words: Words, reader: Actor): string {
  const { action, details } = row;
  const { t } = words;
  const names = filesNamedIn(row).map(({ name }) => name);
  if (names.length > 0)
    return t('audit.files-deleted-by-name', {
      count: names.length,
      names: listOf(names, names.length, mostNamed, words),
    });

  const values: Values = { ...details };
  if (action === 'backoff-cleared') values.reason = t(`logs.reasons.${details.reason as BackoffEndReason}`);
  if (action === 'settings-saved' && details.changes) {
    const changes = String(details.changes).split(', ');
    values.changes = joined(
      changes.map((change) => settingChange(change, words)),
      words,
    );
  }
  if (details.fields) values.fields = fieldChanges(row, words, reader);
  const notes = /^(user|token)-/.test(action) ? grantNotes(details, words) : [];
  return words.phrase('audit', { code: action, values }) + notes.join('');
}
