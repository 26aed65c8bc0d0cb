import { moveMessages } from '@/db/as2/messages';
import { findFile } from '@/db/files/lookup';
import type { Content } from '@/db/payloads/rows';
import { loadPort, requirePort } from '@/db/ports/load';
import { applyEvent } from '@/db/ports/standings';
import { deleteFiles } from '@/db/queue/amend';
import type { FileRow } from '@/db/queue/enqueue';
import { releaseSource, setRejection } from '@/db/queue/rejections';
import type { Tx } from '@/db/store/connection';
import type { Store } from '@/db/store/store';
import type { Cause } from '@/lib/model/cause';
import { Problem } from '@/lib/model/problem';
import { recordReceived } from './receive';
import { FileRejected } from './steps/step';
import { receiveSteps, type Unwrapped } from './unwrap';

/** `bytes` reads `content`, for a port that has no steps any more. */
type Kept = { file: FileRow; content: Content; bytes(): AsyncIterable<Uint8Array> };

async function unwrapKept(store: Store, { file, content, bytes }: Kept): Promise<Unwrapped | Cause> {
  const { id, name, size, sha256 } = file;
  const steps = await receiveSteps(store, await loadPort(store.read, file.portId));
  if (!steps) return { name, content: await store.disk.stage(bytes(), size) };
  if ('code' in steps) return steps;
  try {
    const output = await steps.run({ id, name, size, sha256, content });
    return { name: output.name, content: output.staged };
  } catch (error) {
    if (error instanceof FileRejected) return error.cause;
    throw error;
  }
}

/**
 * Takes a rejected file's kept bytes through the port's present steps, since its source may no longer have them. If they
 * pass, a received file takes its place. Otherwise the answer is the cause, which is also stored.
 */
export async function recheck(store: Store, kept: Kept, inCommit: (tx: Tx) => Promise<void>): Promise<FileRow | Cause> {
  const { file } = kept;
  const unwrapped = await unwrapKept(store, kept);
  if ('code' in unwrapped) {
    await store.write((tx) => setRejection(tx, file, unwrapped));
    return unwrapped;
  }
  const { queuedBy: by, folder, idempotencyKey } = file;
  const arrival = { ...unwrapped, by, folder: folder ?? undefined, idempotencyKey: idempotencyKey ?? undefined };
  const received = await store.write(async (tx) => {
    if (!(await findFile(tx, file.id))) return undefined;
    const port = await requirePort(tx, file.portId);
    await deleteFiles(tx, store.disk, port, [file.seq]);
    await releaseSource(tx, file);
    await applyEvent(tx, port, { kind: 'source-requeued' });
    await inCommit(tx);
    const successor = (await recordReceived(tx, port.id, [arrival]))[0]?.file as FileRow;
    await moveMessages(tx, file.seq, successor.seq);
    return successor;
  });
  if (received) return received;
  await store.disk.discard(unwrapped.content);
  throw new Problem('conflict', 'file-not-in-error');
}
