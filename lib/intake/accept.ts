import type { Staged } from '@/db/payloads/disk';
import { loadPort, type StoredPort } from '@/db/ports/load';
import { isSavedSince } from '@/db/ports/ownership';
import { enqueueFiles, findQueue } from '@/db/queue/enqueue';
import { announceErrors } from '@/db/queue/outcomes';
import { insertRejected, type Rejection } from '@/db/queue/rejections';
import { type Recorded, withoutRepeats } from '@/db/queue/repeats';
import { readWaits } from '@/db/queue/waits';
import { batched } from '@/db/store/batch';
import type { Tx } from '@/db/store/connection';
import type { Store } from '@/db/store/store';
import type { Wait } from '@/lib/backoff/waiting';
import type { Agent } from '@/lib/model/actor';
import type { Direction } from '@/lib/model/port';
import { Problem } from '@/lib/model/problem';
import { recordReceived } from './receive';
import { type Unwrapped, unwrapPushed } from './unwrap';

/** `size` is the announced length, so that a file past the limit is refused before it is read. */
type Upload = { body: AsyncIterable<Uint8Array>; size?: number };

type Incoming<Content> = {
  portId: string;
  /** As the caller has it. It spares loading the port, unless that has been saved since. */
  port?: StoredPort;
  /** `send` queues it on the port. `receive` records it as received there, and routes it. */
  direction: Direction;
  name: string;
  content: Content;
  by: Agent;
  idempotencyKey?: string;
  /** Further writes in the same commit as the file. Like any write job, it may run twice and must not refuse. */
  inCommit?(tx: Tx, recorded: Recorded): Promise<void>;
};

/** `wait` is why a queued file waits, as of its commit. */
type Accepted = Recorded & { wait?: Wait };

/** It lasts while a port has files coming in. They share their commits, and all that a commit looks up. */
type Recorder = { record(file: Incoming<Staged>): Promise<Accepted>; users: number };

/** Reading this much in vain costs less than asking first whether a port that is taking files still does. */
const smallUploadBytes = 64 * 1024;

const recordersByStore = new WeakMap<Store, Map<string, Recorder>>();

function recordersOf(store: Store): Map<string, Recorder> {
  const recorders = recordersByStore.get(store) ?? new Map();
  recordersByStore.set(store, recorders);
  return recorders;
}

/** Whether files are being queued on this port just now, which shows that it is one that sends. */
export function isQueueing(store: Store, portId: string): boolean {
  return recordersOf(store).has(`send ${portId}`);
}

/** All are for one port, in one direction. */
async function recordAll(tx: Tx, files: Incoming<Staged>[]): Promise<Accepted[]> {
  const { portId, direction } = files[0] as Incoming<Staged>;
  const answers = await (direction === 'send' ? enqueueFiles : recordReceived)(tx, portId, files);
  for (const [index, { inCommit }] of files.entries()) if (inCommit) await inCommit(tx, answers[index] as Recorded);
  const rows = answers.map(({ file }) => file);
  const waits = await readWaits(tx, rows, tx.now);
  return answers.map(({ file, isRepeat }) => ({ file, isRepeat, wait: waits.get(file.seq) }));
}

async function recordRejected(tx: Tx, file: Incoming<Staged> & Rejection): Promise<Accepted> {
  const { portId, name, rejection: cause } = file;
  const [answer] = await withoutRepeats(tx, portId, [file], async (fresh) => {
    if (fresh.length === 0) return [];
    const row = await insertRejected(tx, portId, file);
    await announceErrors(tx, portId, [{ id: row.id, name, cause }]);
    return [row];
  });
  await file.inCommit?.(tx, answer as Recorded);
  return answer as Recorded;
}

/** A body that fails, or is not as long as was announced, is the sender's fault and not ours. */
async function* whole({ body, size }: Upload): AsyncIterable<Uint8Array> {
  let bytes = 0;
  try {
    for await (const chunk of body) {
      bytes += chunk.length;
      yield chunk;
    }
  } catch (error) {
    throw error instanceof Problem ? error : new Problem('invalid', 'upload-broken');
  }
  if (bytes !== (size ?? bytes)) throw new Problem('invalid', 'upload-broken');
}

async function stage(store: Store, { portId, direction, content }: Incoming<Upload | Staged>, isBusy: boolean) {
  if (!('body' in content)) return content;
  if (direction === 'send' && (!isBusy || (content.size ?? Infinity) > smallUploadBytes)) {
    const queue = await findQueue(store.read, portId);
    if (queue instanceof Problem) throw queue;
  }
  return store.disk.stage(whole(content), content.size);
}

async function currentPort({ read }: Store, { port, portId }: Incoming<unknown>): Promise<StoredPort | undefined> {
  return port && !(await isSavedSince(read, port)) ? port : loadPort(read, portId);
}

/**
 * Stages a file unless that is done, records it and routes it, and resolves once all that is on disk. It needs no
 * lease, and works while the port is paused or held. Contents that end up unused are discarded. A received file
 * that fails the port's steps is recorded as Error.
 */
export async function accept(store: Store, file: Incoming<Upload | Staged>): Promise<Accepted> {
  const recorders = recordersOf(store);
  const key = `${file.direction} ${file.portId}`;
  const recorder = recorders.get(key) ?? { record: batched(store.write, recordAll), users: 0 };
  recorders.set(key, recorder);
  recorder.users += 1;
  try {
    const staged = { name: file.name, content: await stage(store, file, recorder.users > 1) };
    const { name, content, rejection }: Unwrapped =
      file.direction === 'receive' ? await unwrapPushed(store, await currentPort(store, file), staged) : staged;
    const recording = rejection
      ? store.write((tx) => recordRejected(tx, { ...file, content, rejection }))
      : recorder.record({ ...file, name, content });
    const accepted = await recording.catch(async (error) => {
      await store.disk.discard(content);
      throw error;
    });
    if (accepted.isRepeat) await store.disk.discard(content);
    return accepted;
  } finally {
    recorder.users -= 1;
    if (recorder.users === 0) recorders.delete(key);
  }
}
