import { and, asc, count, eq, gt, type SQL, sql } from 'drizzle-orm';
import type { FileRow } from '../queue/enqueue';
import { type Db, fixedLimit, inList, type Tx } from '../store/connection';

/** Written as its partial index is, so that the index can serve. */
export const isUnrouted = ({ files }: Db['t']): SQL => sql`${files.isUnrouted}`;

export async function countUnrouted(db: Db, portIds: string[]): Promise<Map<string, number>> {
  const { files } = db.t;
  const rows = await db.q
    .select({ portId: files.portId, files: count() })
    .from(files)
    .where(and(isUnrouted(db.t), inList(db, files.portId, JSON.stringify(portIds), 'text')))
    .groupBy(files.portId);
  return new Map(rows.map((row) => [row.portId, row.files]));
}

/** Oldest first. */
export function unroutedAfter({ q, t }: Db, portId: string, afterSeq: number, limit: number): Promise<FileRow[]> {
  return q
    .select()
    .from(t.files)
    .where(and(isUnrouted(t), eq(t.files.portId, portId), gt(t.files.seq, afterSeq)))
    .orderBy(asc(t.files.seq))
    .limit(fixedLimit(limit));
}

/** False if someone else has routed or deleted it meanwhile. */
export async function clearUnrouted(tx: Tx, file: FileRow, hasCopies: boolean): Promise<boolean> {
  const { files } = tx.t;
  const cleared = await tx.q
    .update(files)
    .set({ isUnrouted: false, ...(hasCopies && { isCollected: true }) })
    .where(and(eq(files.seq, file.seq), isUnrouted(tx.t)))
    .returning({ seq: files.seq });
  tx.touch('files', file.portId);
  return cleared.length > 0;
}

/** Without their port they can go nowhere, and the mark would keep them from expiring. */
export async function clearAllUnrouted({ q, t }: Tx, portId: string): Promise<void> {
  await q
    .update(t.files)
    .set({ isUnrouted: false })
    .where(and(isUnrouted(t), eq(t.files.portId, portId)));
}
