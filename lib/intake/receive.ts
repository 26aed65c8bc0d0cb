import type { Staged } from '@/db/payloads/disk';
import { requirePort } from '@/db/ports/load';
import { insertReceipts } from '@/db/queue/receipts';
import { type Recorded, withoutRepeats } from '@/db/queue/repeats';
import type { Tx } from '@/db/store/connection';
import type { Agent } from '@/lib/model/actor';
import { queueCopies } from './copies';

export type ReceivedFile = {
  name: string;
  /** The subfolder that it came from. */
  folder?: string;
  /** Its date at the source, where it has one. */
  modifiedAt?: number | null;
  content: Staged;
  by: Agent;
  /** A second file with this key on this port is a repeat, and is neither recorded nor routed. */
  idempotencyKey?: string;
};

/**
 * Records received files and queues their copies, as part of the caller's commit. It needs no lease, and works while
 * the port is paused or held. The caller discards the contents of a repeat.
 */
export async function recordReceived(tx: Tx, portId: string, files: ReceivedFile[]): Promise<Recorded[]> {
  if (files.length === 0) return [];
  const { forwardTo } = (await requirePort(tx, portId)).options.automation;
  return withoutRepeats(tx, portId, files, async (fresh) => {
    const to = forwardTo ? [forwardTo] : [];
    const receipts = await insertReceipts(
      tx,
      portId,
      fresh.map((file) => ({ ...file, copies: to.length, isUnrouted: false })),
    );
    await queueCopies(
      tx,
      receipts.map((receipt, index) => ({ receipt, to, modifiedAt: fresh[index]?.modifiedAt ?? null })),
    );
    return receipts;
  });
}
