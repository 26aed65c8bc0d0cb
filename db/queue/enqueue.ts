import { randomUUID } from 'node:crypto';
import { and, eq, isNotNull } from 'drizzle-orm';
import { dueTimeOf } from '@/lib/backoff/next-run';
import type { Agent } from '@/lib/model/actor';
import { Problem } from '@/lib/model/problem';
import type { Staged } from '../payloads/disk';
import { insertPayloads } from '../payloads/rows';
import { countMovement } from '../ports/counters';
import { portNotFound } from '../ports/load';
import { updateState } from '../ports/state';
import type { Row } from '../schema/tables';
import { bulkInsertNumbered } from '../store/bulk';
import { type Db, param, prepared, searchKeyOf, type Tx } from '../store/connection';

export type FileRow = Row<'files'>;

const givenColumns = ['portId', 'direction', 'status', 'name', 'size', 'sha256', 'payloadSeq', 'queuedBy'] as const;
const optionalColumns = [
  'dueAt',
  'attempts',
  'isCollected',
  'idempotencyKey',
  'originKind',
  'originId',
  'cause',
] as const;

export type NewFile = Pick<FileRow, (typeof givenColumns)[number]> &
  Partial<Pick<FileRow, (typeof optionalColumns)[number]>>;

const insert = bulkInsertNumbered('files', ['id', 'nameKey', 'createdAt', ...givenColumns, ...optionalColumns]);

/** A version 7 UUID. Its time comes first, so new ids land side by side in their indexes. */
function newFileId(now: number): string {
  const time = now.toString(16).padStart(12, '0');
  return `${time.slice(0, 8)}-${time.slice(8)}-7${randomUUID().slice(15)}`;
}

function rowOf(tx: Tx, file: NewFile): FileRow {
  return {
    seq: 0,
    id: newFileId(tx.now),
    portId: file.portId,
    direction: file.direction,
    status: file.status,
    name: file.name,
    nameKey: searchKeyOf(file.name),
    size: file.size,
    sha256: file.sha256,
    payloadSeq: file.payloadSeq,
    createdAt: tx.now,
    dueAt: file.dueAt ?? 0,
    retryAt: null,
    failedTries: 0,
    refusals: 0,
    largestSentSince: -1,
    blockedSince: null,
    attempts: file.attempts ?? 0,
    isSuspect: false,
    mayHaveLanded: false,
    isCollected: file.isCollected ?? false,
    deliveredAt: null,
    idempotencyKey: file.idempotencyKey ?? null,
    originKind: file.originKind ?? null,
    originId: file.originId ?? null,
    queuedBy: file.queuedBy,
    sentBy: null,
    cause: file.cause ?? null,
    location: null,
    reply: null,
    unchecked: null,
  };
}

/** The caller counts the movement. */
export async function insertFiles(tx: Tx, files: NewFile[]): Promise<FileRow[]> {
  const rows = files.map((file) => rowOf(tx, file));
  const seqs = await insert(tx, rows);
  for (const [index, row] of rows.entries()) row.seq = seqs[index] as number;
  return rows;
}

const selectQueue = prepared(({ q, t: { ports, portStates } }) =>
  q
    .select({
      canSend: ports.canSend,
      options: ports.options,
      progress: portStates.progress,
      sendDueAt: portStates.sendDueAt,
    })
    .from(ports)
    .innerJoin(portStates, eq(portStates.portId, ports.id))
    .where(eq(ports.id, param('portId'))),
);

const selectByKey = prepared(({ q, t: { files } }) =>
  q
    .select()
    .from(files)
    .where(
      and(eq(files.portId, param('portId')), isNotNull(files.idempotencyKey), eq(files.idempotencyKey, param('key'))),
    ),
);

type Queue = Pick<Row<'ports'>, 'options'> & Pick<Row<'portStates'>, 'progress' | 'sendDueAt'>;

/** The port's queue, or why it takes no files. */
export async function findQueue(db: Db, portId: string): Promise<Queue | Problem> {
  const [queue] = await selectQueue(db).execute({ portId });
  if (!queue) return portNotFound(portId);
  return queue.canSend ? queue : new Problem('conflict', 'port-cannot-send', { id: portId });
}

export type Arrival = {
  name: string;
  /** New contents, or stored ones that already count this file among their holders. */
  content: Staged | { payloadSeq: number; size: number; sha256: string };
  by: Agent;
  idempotencyKey?: string;
  origin?: { kind: 'forward' | 'resend'; fileId: string };
};

/** For each arrival, the first file with its key: a stored one, or the position of one among the fresh arrivals. */
async function sortOutRepeats(
  tx: Tx,
  portId: string,
  arrivals: Arrival[],
): Promise<{ firsts: (FileRow | number)[]; fresh: Arrival[] }> {
  const firstByKey = new Map<string, FileRow | number>();
  const firsts: (FileRow | number)[] = [];
  const fresh: Arrival[] = [];
  for (const arrival of arrivals) {
    const key = arrival.idempotencyKey;
    const earlier = key ? (firstByKey.get(key) ?? (await selectByKey(tx).execute({ portId, key }))[0]) : undefined;
    const first = earlier ?? fresh.push(arrival) - 1;
    if (key) firstByKey.set(key, first);
    firsts.push(first);
  }
  return { firsts, fresh };
}

/** One answer for each arrival. A repeat answers with the first file, and its contents are not kept. */
export async function enqueueFiles(
  tx: Tx,
  portId: string,
  arrivals: Arrival[],
): Promise<{ file: FileRow; isRepeat: boolean }[]> {
  const queue = await findQueue(tx, portId);
  if (queue instanceof Problem) throw queue;
  const dueAt = dueTimeOf(queue.options.automation, tx.now, queue.progress.anchors.send);
  const { firsts, fresh } = await sortOutRepeats(tx, portId, arrivals);
  const staged = fresh.flatMap(({ content }) => ('payloadSeq' in content ? [] : [content]));
  const payloadSeqs = (await insertPayloads(tx, staged)).values();
  const rows = await insertFiles(
    tx,
    fresh.map(({ name, content, by, idempotencyKey, origin }) => ({
      portId,
      direction: 'send',
      status: 'unsent',
      name,
      size: content.size,
      sha256: content.sha256,
      payloadSeq: 'payloadSeq' in content ? content.payloadSeq : (payloadSeqs.next().value as number),
      queuedBy: by,
      dueAt,
      idempotencyKey,
      originKind: origin?.kind,
      originId: origin?.fileId,
    })),
  );
  await countMovement(tx, portId, { unsent: rows.length });
  if (dueAt < (queue.sendDueAt ?? Infinity)) await updateState(tx, portId, { sendDueAt: dueAt });
  return firsts.map((first, index) => {
    if (typeof first !== 'number') return { file: first, isRepeat: true };
    return { file: rows[first] as FileRow, isRepeat: fresh[first] !== arrivals[index] };
  });
}
