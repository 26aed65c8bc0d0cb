import type { Agent } from '@/lib/model/actor';
import { Problem } from '@/lib/model/problem';
import type { Staged } from '../payloads/disk';
import { insertPayloads } from '../payloads/rows';
import { countMovement } from '../ports/counters';
import { updateState } from '../ports/state';
import { appendTries } from '../records/append';
import type { Tx } from '../store/connection';
import { type Arrival, enqueueFiles, type FileRow, findQueue, insertFiles } from './enqueue';

export type Receiver = { portId: string; forwardTo: string | null; by: Agent };

/** A received file, the copy that was queued for it, and its date at the source. */
export type Forward = { receipt: FileRow; copy: FileRow; modifiedAt: number | null };

function forwardOf({ id, portId, name, size, sha256, payloadSeq }: FileRow): Arrival {
  const content = { payloadSeq: payloadSeq as number, size, sha256 };
  return { name, content, by: { kind: 'port', name: portId }, origin: { kind: 'forward', fileId: id } };
}

/** Records received files. In the same commit, each is queued on the port that this one forwards to. */
export async function recordReceipts(
  tx: Tx,
  { portId, forwardTo, by }: Receiver,
  receipts: { name: string; modifiedAt: number | null; staged: Staged }[],
): Promise<Forward[]> {
  if (receipts.length === 0) return [];
  const isForwarded = forwardTo !== null && !((await findQueue(tx, forwardTo)) instanceof Problem);
  const payloadSeqs = await insertPayloads(
    tx,
    receipts.map(({ staged }) => staged),
    isForwarded ? 2 : 1,
  );
  const files = await insertFiles(
    tx,
    receipts.map(({ name, staged: { size, sha256 } }, index) => ({
      portId,
      direction: 'receive',
      status: 'received',
      name,
      size,
      sha256,
      payloadSeq: payloadSeqs[index] as number,
      queuedBy: by,
      isCollected: isForwarded,
    })),
  );
  const tries = files.map(({ id, name }) => ({ fileId: id, fileName: name, cause: null }));
  await appendTries(tx, { portId, direction: 'receive', by }, tries);
  await countMovement(tx, portId, { received: receipts.length, fetched: receipts.length });
  await updateState(tx, portId, { lastReceivedAt: tx.now });
  const copies = isForwarded ? await enqueueFiles(tx, forwardTo, files.map(forwardOf)) : [];
  return copies.map(({ file: copy }, index) => ({
    receipt: files[index] as FileRow,
    copy,
    modifiedAt: receipts[index]?.modifiedAt ?? null,
  }));
}
