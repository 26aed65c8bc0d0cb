import { randomUUID } from 'node:crypto';
import { eq } from 'drizzle-orm';
import { dueTimeOf } from '@/lib/backoff/next-run';
import type { Agent } from '@/lib/model/actor';
import { isTooLong, namerOf, namingOf, usesNumber } from '@/lib/model/name-template';
import { Problem } from '@/lib/model/problem';
import type { Staged } from '../payloads/disk';
import { insertPayloads } from '../payloads/rows';
import { countMovement } from '../ports/counters';
import { portNotFound } from '../ports/load';
import { updateState } from '../ports/state';
import type { Row } from '../schema/tables';
import { bulkInsertNumbered } from '../store/bulk';
import { type Db, param, prepared, searchKeyOf, type Tx } from '../store/connection';
import { endAsError } from './outcomes';
import { type Recorded, withoutRepeats } from './repeats';
import { takeNumbers } from './rules';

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
  'folder',
  'originalName',
  'isUnrouted',
] as const;

export type NewFile = Pick<FileRow, (typeof givenColumns)[number]> &
  Partial<Pick<FileRow, 'id' | (typeof optionalColumns)[number]>>;

const insert = bulkInsertNumbered('files', ['id', 'nameKey', 'createdAt', ...givenColumns, ...optionalColumns]);

/** A version 7 UUID. Its time comes first, so new ids land side by side in their indexes. */
export function newFileId(now: number): string {
  const time = now.toString(16).padStart(12, '0');
  return `${time.slice(0, 8)}-${time.slice(8)}-7${randomUUID().slice(15)}`;
}

function rowOf(tx: Tx, file: NewFile): FileRow {
  return {
    seq: 0,
    id: file.id ?? newFileId(tx.now),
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
    folder: file.folder ?? null,
    originalName: file.originalName ?? null,
    isUnrouted: file.isUnrouted ?? false,
    isSetAside: false,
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
      type: ports.type,
      canSend: ports.canSend,
      options: ports.options,
      progress: portStates.progress,
      sendDueAt: portStates.sendDueAt,
    })
    .from(ports)
    .innerJoin(portStates, eq(portStates.portId, ports.id))
    .where(eq(ports.id, param('portId'))),
);

type Queue = Pick<Row<'ports'>, 'type' | 'options'> & Pick<Row<'portStates'>, 'progress' | 'sendDueAt'>;

/** The port's queue, or why it takes no files. */
export async function findQueue(db: Db, portId: string): Promise<Queue | Problem> {
  const [queue] = await selectQueue(db).execute({ portId });
  if (!queue) return portNotFound(portId);
  return queue.canSend ? queue : new Problem('conflict', 'port-cannot-send', { id: portId });
}

export type Arrival = {
  name: string;
  /** Of a resend, which keeps the name that a template gave it. */
  originalName?: string | null;
  /** The subfolder of the source that it came from. */
  folder?: string | null;
  /** New contents, or stored ones that already count this file among their holders. */
  content: Staged | { payloadSeq: number; size: number; sha256: string };
  by: Agent;
  idempotencyKey?: string;
  origin?: { kind: 'forward' | 'resend'; fileId: string };
};

/** Gives each file the name that it keeps through every try. */
async function applyTemplate(tx: Tx, portId: string, { type, options }: Queue, files: NewFile[]): Promise<void> {
  const { nameTemplate } = options.automation;
  if (!nameTemplate) return;
  const unnamed = files.filter(({ originKind }) => originKind !== 'resend');
  const nameOf = namerOf(namingOf(type, options.automation), tx.now);
  const first = usesNumber(nameTemplate) ? await takeNumbers(tx, portId, unnamed.length) : 0;
  for (const [index, file] of unnamed.entries()) {
    const id = newFileId(tx.now);
    Object.assign(file, { id, originalName: file.name, name: nameOf({ ...file, id, number: first + index }) });
  }
}

/** A copy cannot be refused, and a name that no target takes must not pause the port. */
async function endOverlong(tx: Tx, portId: string, rows: FileRow[]): Promise<void> {
  const overlong = rows.filter(({ originalName, name }) => originalName !== null && isTooLong(name));
  const ended = overlong.map((row) =>
    Object.assign(row, { status: 'error', cause: { code: 'name-invalid' } } as const),
  );
  await endAsError(
    tx,
    portId,
    ended.map(({ seq, cause }) => ({ seq, cause })),
  );
}

async function insertUnsent(tx: Tx, portId: string, queue: Queue, arrivals: Arrival[]): Promise<FileRow[]> {
  const dueAt = dueTimeOf(queue.options.automation, tx.now, queue.progress.anchors.send);
  const staged = arrivals.flatMap(({ content }) => ('payloadSeq' in content ? [] : [content]));
  const payloadSeqs = (await insertPayloads(tx, staged)).values();
  const files = arrivals.map(
    ({ name, originalName, folder, content, by, idempotencyKey, origin }): NewFile => ({
      portId,
      direction: 'send',
      status: 'unsent',
      name,
      originalName,
      folder,
      size: content.size,
      sha256: content.sha256,
      payloadSeq: 'payloadSeq' in content ? content.payloadSeq : (payloadSeqs.next().value as number),
      queuedBy: by,
      dueAt,
      idempotencyKey,
      originKind: origin?.kind,
      originId: origin?.fileId,
    }),
  );
  await applyTemplate(tx, portId, queue, files);
  const rows = await insertFiles(tx, files);
  await countMovement(tx, portId, { unsent: rows.length });
  await endOverlong(tx, portId, rows);
  if (dueAt < (queue.sendDueAt ?? Infinity)) await updateState(tx, portId, { sendDueAt: dueAt });
  return rows;
}

/** One answer for each arrival. A repeat answers with the first file, and its contents are not kept. */
export async function enqueueFiles(tx: Tx, portId: string, arrivals: Arrival[]): Promise<Recorded[]> {
  const queue = await findQueue(tx, portId);
  if (queue instanceof Problem) throw queue;
  return withoutRepeats(tx, portId, arrivals, (fresh) => insertUnsent(tx, portId, queue, fresh));
}
