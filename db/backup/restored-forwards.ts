import { inArray } from 'drizzle-orm';
import type { Forward } from '../queue/receipts';
import type { Tx } from '../store/connection';
import { lastRestore } from './restore';

/** The original may also have received and forwarded a file that was at its source before the restore. */
export async function markForwardsAfterRestore(tx: Tx, forwards: Forward[]): Promise<void> {
  const restore = forwards.length > 0 && (await lastRestore(tx));
  if (!restore) return;
  const { files } = tx.t;
  const older = forwards.filter(({ modifiedAt }) => modifiedAt !== null && modifiedAt <= restore.detectedAt);
  const seqs = older.map(({ copy }) => copy.seq);
  if (seqs.length > 0) await tx.q.update(files).set({ mayHaveLanded: true }).where(inArray(files.seq, seqs));
}
