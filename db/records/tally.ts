import { eq } from 'drizzle-orm';
import type { Row } from '../schema/tables';
import type { Tx } from '../store/connection';

/** An audit row that counts the files of a change made in many commits. */
export type Tally = { seq: number; count: number };

/** Each commit brings the one row up to date, so it is true wherever the change stops. */
export async function addToTally(
  tx: Tx,
  deed: Pick<Row<'auditLog'>, 'by' | 'action'> & { portId: string },
  earlier: Tally | undefined,
  added: number,
): Promise<Tally> {
  const { auditLog } = tx.t;
  const details = { count: (earlier?.count ?? 0) + added };
  const [row] = earlier
    ? await tx.q.update(auditLog).set({ details }).where(eq(auditLog.seq, earlier.seq)).returning()
    : await tx.q
        .insert(auditLog)
        .values({ ...deed, at: tx.now, details })
        .returning();
  tx.touch('logs', deed.portId);
  return { seq: row?.seq as number, ...details };
}
