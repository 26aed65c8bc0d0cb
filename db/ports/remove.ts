import { eq, sql } from 'drizzle-orm';
import type { PayloadDisk } from '../payloads/disk';
import { deleteFiles } from '../queue/amend';
import { scan } from '../scan';
import { type Db, fixedLimit, type Tx } from '../store/connection';
import type { StoredPort } from './load';

const sliceFiles = 500;

/** Whether ours is the only copy of a file that the port received. */
export async function holdsUncollected({ q, t: { files } }: Db, portId: string): Promise<boolean> {
  const rows = await q
    .select({ portId: files.portId })
    .from(files)
    .where(sql`${files.portId} = ${portId} and status = 'received' and not is_collected and payload_seq is not null`)
    .limit(fixedLimit(1));
  return rows.length > 0;
}

/**
 * Deletes a slice of the port's files, and with the last of them the port, so that a crash leaves no file without
 * its port. Files in flight go last: the run that has them loses its port, and its writes are refused. The logs stay.
 */
export async function removeSlice(
  tx: Tx,
  disk: PayloadDisk,
  port: StoredPort,
): Promise<{ count: number; isGone: boolean }> {
  const { t } = tx;
  const limit = sliceFiles + port.state.inFlight.length;
  const { rows, before } = await scan(tx, t.files, { keys: [[t.files.portId, port.id]], limit });
  const seqs = rows.map(({ seq }) => seq);
  if (before !== null) return { count: (await deleteFiles(tx, disk, port, seqs)).length, isGone: false };

  const { length: count } = await deleteFiles(tx, disk, { ...port, state: { ...port.state, inFlight: [] } }, seqs);
  for (const table of [t.portStates, t.standings, t.runs, t.sourceFiles, t.cycles, t.backoffPeriods])
    await tx.q.delete(table).where(eq(table.portId, port.id));
  await tx.q.delete(t.ports).where(eq(t.ports.id, port.id));
  tx.touch('ports', port.id);
  return { count, isGone: true };
}
