import type { Staged } from '@/db/payloads/disk';
import { requirePort } from '@/db/ports/load';
import { insertReceipts } from '@/db/queue/receipts';
import { type Recorded, withoutRepeats } from '@/db/queue/repeats';
import { raiseAlert } from '@/db/records/append';
import type { Tx } from '@/db/store/connection';
import type { Agent } from '@/lib/model/actor';
import { routerOf } from '@/lib/model/routes';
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

const mostNames = 10;

async function alertUnrouted(tx: Tx, portId: string, files: ReceivedFile[]): Promise<void> {
  const names = files.slice(0, mostNames).map(({ name }) => name);
  if (files.length > 0) await raiseAlert(tx, portId, { event: 'files.unrouted', count: files.length, names });
}

/**
 * Records received files and queues their copies, as part of the caller's commit. It needs no lease, and works while
 * the port is paused or held. The caller discards the contents of a repeat.
 */
export async function recordReceived(tx: Tx, portId: string, files: ReceivedFile[]): Promise<Recorded[]> {
  if (files.length === 0) return [];
  const { automation } = (await requirePort(tx, portId)).options;
  const decide = routerOf(automation);
  return withoutRepeats(tx, portId, files, async (fresh) => {
    const decided = fresh.map((file) => {
      const { to, isUnrouted } = decide({ head: file.content.head, ...file });
      const keepsContents = to.length === 0 || automation.contentDays !== 0;
      return { to, copies: to.length, keepsContents, isUnrouted, ...file };
    });
    const stored = await insertReceipts(tx, portId, decided);
    const routed = stored.map((file, index) => {
      const { to, modifiedAt = null } = decided[index] as (typeof decided)[number];
      return { to, modifiedAt, ...file };
    });
    await queueCopies(tx, routed);
    await alertUnrouted(
      tx,
      portId,
      decided.filter(({ isUnrouted }) => isUnrouted),
    );
    return stored.map(({ receipt }) => receipt);
  });
}
