import { eq } from 'drizzle-orm';
import { requirePort } from '../ports/load';
import { endAsError } from '../queue/outcomes';
import { appendLog } from '../records/append';
import type { Tx } from '../store/connection';
import { findFile } from './lookup';

const cause = { code: 'content-damaged' } as const;

/** An Unsent file ends as Error. Any other keeps its status, which is still what happened to it. */
export async function markDamaged(tx: Tx, id: string): Promise<void> {
  const file = await findFile(tx, id);
  if (!file || file.cause?.code === cause.code) return;
  const { seq, portId, name, status } = file;
  if (status === 'unsent') {
    const { state } = await requirePort(tx, portId);
    // A send that is under way checks the contents itself, and records its own outcome.
    if (!state.inFlight.includes(seq)) await endAsError(tx, portId, [{ seq, cause }]);
    return;
  }
  await tx.q.update(tx.t.files).set({ cause }).where(eq(tx.t.files.seq, seq));
  await appendLog(tx, portId, { code: 'content-damaged', name, fileId: id });
  tx.touch('files', portId);
}

/** For contents that were put back from a backup. A file in Error keeps its cause until it is re-queued. */
export async function clearDamage(tx: Tx, id: string): Promise<void> {
  const file = await findFile(tx, id);
  if (file?.status !== 'success' && file?.status !== 'received') return;
  await tx.q.update(tx.t.files).set({ cause: null }).where(eq(tx.t.files.seq, file.seq));
  tx.touch('files', file.portId);
}
