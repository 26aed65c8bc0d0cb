import { and, eq, inArray } from 'drizzle-orm';
import { refuseWhileUnreleased } from './backup/restore';
import { unsentOn } from './queue/timing';
import type { NewRow, Row } from './schema/tables';
import type { Db, Tx } from './store/connection';

export type ManualRun = Row<'runs'>;

export async function requestRun(
  tx: Tx,
  request: Pick<NewRow<'runs'>, 'portId' | 'kind' | 'by' | 'fileSeqs'>,
): Promise<ManualRun> {
  await refuseWhileUnreleased(tx);
  const [run] = await tx.q
    .insert(tx.t.runs)
    .values({ ...request, state: 'waiting', instance: tx.instance, requestedAt: tx.now })
    .returning();
  tx.touch('runs', request.portId);
  return run as ManualRun;
}

export async function readRun({ q, t }: Db, seq: number): Promise<ManualRun | undefined> {
  return (await q.select().from(t.runs).where(eq(t.runs.seq, seq)))[0];
}

export async function updateRun(
  tx: Tx,
  seq: number,
  change: Partial<Pick<ManualRun, 'state' | 'succeeded' | 'failed' | 'cause'>>,
): Promise<ManualRun | undefined> {
  const [run] = await tx.q.update(tx.t.runs).set(change).where(eq(tx.t.runs.seq, seq)).returning();
  tx.touch('runs', run?.portId);
  return run;
}

export function findFilesOfPort(
  { q, t: { files } }: Db,
  portId: string,
  ids: string[],
): Promise<Pick<Row<'files'>, 'seq' | 'id' | 'status'>[]> {
  return q
    .select({ seq: files.seq, id: files.id, status: files.status, portId: files.portId })
    .from(files)
    .where(inArray(files.id, ids))
    .then((found) => found.filter((file) => file.portId === portId));
}

export async function countStillUnsent({ q, t }: Db, portId: string, seqs: number[]): Promise<number> {
  return (
    await q
      .select({ seq: t.files.seq })
      .from(t.files)
      .where(and(inArray(t.files.seq, seqs), unsentOn(t, portId)))
  ).length;
}
