import type { Agent } from '@/lib/model/actor';
import { Problem } from '@/lib/model/problem';
import type { Staged } from '../payloads/disk';
import { insertPayload } from '../payloads/rows';
import { countMovement } from '../ports/counters';
import { updateState } from '../ports/state';
import { appendTries, type Try } from '../records/append';
import type { Tx } from '../store/connection';
import { type Arrival, enqueueFiles, findQueue, insertFile } from './enqueue';

export type Receiver = { portId: string; forwardTo: string | null; by: Agent };

/** Records received files. In the same commit, each is queued on the port that this one forwards to. */
export async function recordReceipts(
  tx: Tx,
  { portId, forwardTo, by }: Receiver,
  receipts: { name: string; staged: Staged }[],
): Promise<void> {
  if (receipts.length === 0) return;
  const isForwarded = forwardTo !== null && !((await findQueue(tx, forwardTo)) instanceof Problem);
  const tries: Try[] = [];
  const forwards: Arrival[] = [];
  for (const { name, staged } of receipts) {
    const { size, sha256 } = staged;
    const payloadSeq = await insertPayload(tx, staged, isForwarded ? 2 : 1);
    const file = { portId, name, size, sha256, payloadSeq, queuedBy: by, isCollected: isForwarded };
    const { id } = await insertFile(tx, Object.assign(file, { direction: 'receive', status: 'received' } as const));
    tries.push({ fileId: id, fileName: name, cause: null });
    if (isForwarded) {
      forwards.push({
        name,
        content: { payloadSeq, size, sha256 },
        by: { kind: 'port', name: portId },
        origin: { kind: 'forward', fileId: id },
      });
    }
  }
  await appendTries(tx, { portId, direction: 'receive', by }, tries);
  await countMovement(tx, portId, { received: receipts.length, fetched: receipts.length });
  await updateState(tx, portId, { lastReceivedAt: tx.now });
  if (isForwarded) await enqueueFiles(tx, forwardTo, forwards);
}
