import { and, gt, isNotNull, type SQL, sql } from 'drizzle-orm';
import type { Db, Tx } from '../store/connection';

/** The status is written into the statement, so that the indexes of Unsent files can serve it. */
export function unsentOn({ files }: Db['t'], portId: string | SQL): SQL {
  return sql`${files.portId} = ${portId} and ${files.status} = 'unsent'`;
}

/** `keepDue` leaves alone the files whose time has already passed. */
export async function rescheduleFiles(
  tx: Tx,
  portId: string,
  dueAt: number,
  { keepDue }: { keepDue: boolean },
): Promise<void> {
  const { files } = tx.t;
  const isMoved = keepDue || dueAt === 0 ? gt(files.dueAt, tx.now) : undefined;
  await tx.q
    .update(files)
    .set({ dueAt })
    .where(and(unsentOn(tx.t, portId), isMoved));
  tx.touch('files', portId);
}

/** Files that wait to be tried again need wait no longer. */
export async function endFileWaits(tx: Tx, portId: string): Promise<void> {
  const { files } = tx.t;
  await tx.q
    .update(files)
    .set({ retryAt: null })
    .where(and(unsentOn(tx.t, portId), isNotNull(files.retryAt)));
  tx.touch('files', portId);
}
