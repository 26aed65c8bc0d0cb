import type { Agent } from '@/lib/model/actor';
import type { AlertEvent } from '@/lib/model/alert';
import { type LogEntry, levelOfEntry } from '@/lib/model/log-entry';
import type { Values } from '@/lib/model/problem';
import type { Row } from '../schema/tables';
import { bulkInsert } from '../store/bulk';
import { params, prepared, type Tx } from '../store/connection';

const insertEntry = prepared(({ q, t }) =>
  q.insert(t.applicationLog).values(params('at', 'portId', 'instance', 'level', 'entry')),
);

const insertTries = bulkInsert('transactionLog', [
  'at',
  'portId',
  'instance',
  'direction',
  'result',
  'fileId',
  'fileName',
  'fileSize',
  'by',
  'cause',
]);

const insertAudit = prepared(({ q, t }) =>
  q.insert(t.auditLog).values(params('at', 'portId', 'by', 'action', 'details')),
);

export async function appendLog(tx: Tx, portId: string | null, entry: LogEntry): Promise<void> {
  await insertEntry(tx).execute({ at: tx.now, portId, instance: tx.instance, level: levelOfEntry[entry.code], entry });
  tx.touch('logs', portId ?? undefined);
}

export type Try = Pick<Row<'transactionLog'>, 'fileId' | 'fileName' | 'cause'> & { fileSize?: number };

/** A try with a cause has failed. */
export async function appendTries(
  tx: Tx,
  { portId, direction, by }: Pick<Row<'transactionLog'>, 'portId' | 'direction' | 'by'>,
  tries: Try[],
): Promise<void> {
  const { now: at, instance } = tx;
  const rows = tries.map(({ fileId, fileName, fileSize = null, cause }) => {
    return {
      at,
      portId,
      instance,
      direction,
      result: cause ? 'failed' : 'success',
      fileId,
      fileName,
      fileSize,
      by,
      cause,
    } as const;
  });
  await insertTries(tx, rows);
  if (tries.length > 0) tx.touch('logs', portId);
}

/** `action` is a key of the `audit` catalogue, and `details` are its values. */
export async function appendAudit(
  tx: Tx,
  by: Agent,
  action: string,
  portId: string | null,
  details: Values = {},
): Promise<void> {
  await insertAudit(tx).execute({ at: tx.now, portId, by, action, details });
  tx.touch('logs', portId ?? undefined);
}

export async function raiseAlert(tx: Tx, portId: string, alert: AlertEvent): Promise<void> {
  await tx.q.insert(tx.t.alerts).values({ at: tx.now, portId, alert });
  tx.touch('alerts');
}
