import { listAuditRows } from '@/db/records/list';
import type { Row } from '@/db/schema/tables';
import type { Words } from '@/lib/i18n/words';
import type { BackoffEndReason } from '@/lib/model/log-entry';
import type { Handler } from '../context';
import { iso, withPeriod } from '../paging';
import { csvFile } from './csv';
import { readLog } from './read-log';

function messageOf({ action, details }: Row<'auditLog'>, words: Words): string {
  const values =
    action === 'backoff-cleared' ? { reason: words.t(`logs.reasons.${details.reason as BackoffEndReason}`) } : details;
  return words.phrase('audit', { code: action, values });
}

export const listAuditLog: Handler<'listAuditLog'> = ({ store, words }, request) =>
  readLog(
    {
      name: 'audit',
      rows: (page) => listAuditRows(store.read, withPeriod(request), page),
      itemOf: (row) => {
        const { seq, at, portId, action, by } = row;
        return { id: seq, at: iso(at), portId, action, by, message: messageOf(row, words) };
      },
      textsOf: ({ message, portId, action, by }) => [message, portId, action, words.agent(by)],
    },
    request,
  );

export const exportAuditLog: Handler<'exportAuditLog'> = async (context, filter) =>
  csvFile(context, 'audit-log', (page) => listAuditLog(context, { ...filter, ...page }), {
    by: ({ by }) => context.words.agent(by),
    port: ({ portId }) => portId,
    action: ({ action }) => action,
    message: ({ message }) => message,
  });
