import { and, asc, eq, isNotNull, sql } from 'drizzle-orm';
import { Problem } from '@/lib/model/problem';
import { loadPort, portNotFound } from '../ports/load';
import type { FileRow } from '../queue/enqueue';
import { oldestUnsentAt } from '../queue/oldest';
import { alongIndex, scan } from '../scan';
import { scopeByIndex } from '../scope/by-index';
import { type Db, fixedLimit, param, prepared, type Tx } from '../store/connection';

const mostCopies = 100;

const selectById = prepared(({ q, t }) =>
  q
    .select()
    .from(t.files)
    .where(eq(t.files.id, param('id'))),
);

export async function findFile(db: Db, id: string): Promise<FileRow | undefined> {
  return (await selectById(db).execute({ id }))[0];
}

export async function findFileBySeq({ q, t }: Db, seq: number): Promise<FileRow | undefined> {
  return (await q.select().from(t.files).where(eq(t.files.seq, seq)))[0];
}

export async function requireFile(db: Db, id: string): Promise<FileRow> {
  const file = await findFile(db, id);
  if (!file) throw new Problem('not-found', 'file-not-found', { id });
  return file;
}

/** The files that were forwarded or resent from this one, oldest first. */
export function copiesOf({ q, t: { files } }: Db, id: string): Promise<FileRow[]> {
  return q
    .select()
    .from(files)
    .where(and(isNotNull(files.originId), eq(files.originId, id)))
    .orderBy(asc(files.seq))
    .limit(fixedLimit(mostCopies));
}

export async function markCollected({ q, t: { files } }: Tx, seq: number): Promise<void> {
  await q.update(files).set({ isCollected: true }).where(eq(files.seq, seq));
}

/** When the oldest Unsent file of any port came. */
export async function oldestUnsentOfAll(db: Db): Promise<number | null> {
  const { files, portStates } = db.t;
  if (db.unscoped) {
    // Port by port, since any number of hidden files may be older.
    const [oldest] = await db.q
      .select({ at: sql<number | null>`min(${oldestUnsentAt(db)})` })
      .from(portStates)
      .innerJoin(db.t.ports, eq(db.t.ports.id, portStates.portId))
      .where(scopeByIndex(db, portStates.portId));
    return oldest?.at ?? null;
  }
  const { where, orderBy } = alongIndex(db, [[files.status, 'unsent']], files.seq, asc);
  const [file] = await db.q
    .select({ createdAt: files.createdAt })
    .from(files)
    .where(where)
    .orderBy(...orderBy)
    .limit(fixedLimit(1));
  return file?.createdAt ?? null;
}

/** A deleted port is known for as long as records of its files are kept. */
export async function requirePortOrRecords(db: Db, portId: string): Promise<void> {
  if (await loadPort(db, portId)) return;
  const { rows } = await scan(db, db.t.files, { keys: [[db.t.files.portId, portId]], limit: 1 });
  if (rows.length === 0) throw portNotFound(portId);
}
