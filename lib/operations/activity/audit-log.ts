import { filesNamedIn } from '@/db/files/remove';
import { listAuditRows } from '@/db/records/list';
import { iso } from '@/lib/model/iso-time';
import type { Handler } from '../context';
import { storedFilter } from '../stored-filter';
import { auditMessage } from './audit-message';
import { csvFile } from './csv';
import { readLog } from './read-log';

export const listAuditLog: Handler<'listAuditLog'> = ({ store, words, actor }, request) =>
  readLog(
    {
      name: 'audit',
      rows: async (page) => listAuditRows(store.read, await storedFilter(store.read, request), page),
      itemOf: (row) => {
        const { seq, at, portId, action, by } = row;
        return {
          id: seq,
          at: iso(at),
          portId,
          action,
          by,
          message: auditMessage(row, words, actor),
          files: filesNamedIn(row),
        };
      },
      textsOf: ({ message, portId, action, by, files }) => [
        message,
        portId,
        action,
        words.agent(by),
        ...files.flatMap(({ id, name }) => [id, name]),
      ],
    },
    request,
  );

export const exportAuditLog: Handler<'exportAuditLog'> = async (context, filter) =>
  csvFile(context, 'audit-log', (page) => listAuditLog(context, { ...filter, ...page }), {
    by: ({ by }) => context.words.agent(by),
    port: ({ portId }) => portId,
    action: ({ action }) => action,
    message: ({ message }) => message,
    fileName: ({ files }) => files.map(({ name }) => name).join(' | '),
  });
