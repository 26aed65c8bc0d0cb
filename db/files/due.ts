import { and, asc, lte, not } from 'drizzle-orm';
import { alongIndex, countRows, type Key } from '../scan';
import { type Db, fixedLimit, inList } from '../store/connection';

function queueOf({ t: { files } }: Db, portId: string): Key[] {
  return [
    [files.portId, portId],
    [files.status, 'unsent'],
  ];
}

/** The port's oldest Unsent files. With `dueBy`, only those that Scheduled Send does not keep for later. */
export async function oldestUnsentSeqs(db: Db, portId: string, limit: number, dueBy?: number): Promise<number[]> {
  const { files } = db.t;
  const { where, orderBy } = alongIndex(db, queueOf(db, portId), files.seq, asc);
  const rows = await db.q
    .select({ seq: files.seq })
    .from(files)
    .where(and(where, dueBy === undefined ? undefined : lte(files.dueAt, dueBy)))
    .orderBy(...orderBy)
    .limit(fixedLimit(limit));
  return rows.map(({ seq }) => seq);
}

export function countOthersDue(db: Db, portId: string, exceptIds: string[], dueBy: number): Promise<number> {
  const { files } = db.t;
  const isOther = not(inList(db, files.id, JSON.stringify(exceptIds), 'text'));
  return countRows(db, files, { keys: queueOf(db, portId), tried: [lte(files.dueAt, dueBy), isOther] });
}
