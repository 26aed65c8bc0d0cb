import { and, asc, eq, lte, type SQL, sql } from 'drizzle-orm';
import type { Row } from '../schema/tables';
import { type Db, fixedLimit, inList, param, prepared, type Tx } from '../store/connection';
import { waitsFor } from './order';

/** The value of `blockedSince` once operators have been told. */
export const announced = 0;

type Blocker = Pick<Row<'files'>, 'status' | 'isSuspect' | 'blockedSince'>;

export type BlockedFile = Pick<Row<'files'>, 'seq' | 'portId' | 'name' | 'cause'> & { blocker: Blocker | undefined };

const isUnannounced = ({ files }: Db['t']): SQL => sql`${files.status} = 'unsent' and ${files.blockedSince} > 0`;

const selectFirst = prepared(({ q, t }) =>
  q
    .select({ since: t.files.blockedSince })
    .from(t.files)
    .where(isUnannounced(t))
    .orderBy(asc(t.files.blockedSince))
    .limit(fixedLimit(1)),
);

const updateBlockedSince = prepared((db) =>
  db.q
    .update(db.t.files)
    .set({ blockedSince: param('since') })
    .where(inList(db, db.t.files.seq, param('seqs'), 'integer')),
);

export async function setBlockedSince(tx: Tx, seqs: number[], since: number | null): Promise<void> {
  if (seqs.length > 0) await updateBlockedSince(tx).execute({ seqs: JSON.stringify(seqs), since });
}

/** When the oldest blockage that nobody has been told of began. */
export async function firstBlockedAt(db: Db): Promise<number | null> {
  return (await selectFirst(db).execute())[0]?.since ?? null;
}

/** The files that have been blocked since this time or longer, and that nobody has been told of. */
export async function filesBlockedSince(db: Db, since: number, limit: number): Promise<BlockedFile[]> {
  const { files } = db.t;
  const rows = await db.q
    .select({ seq: files.seq, portId: files.portId, name: files.name, cause: files.cause, waitsFor })
    .from(files)
    .where(and(isUnannounced(db.t), lte(files.blockedSince, since)))
    .orderBy(asc(files.blockedSince))
    .limit(fixedLimit(limit));
  const blocked: BlockedFile[] = [];
  for (const { waitsFor: blockerSeq, ...file } of rows) {
    const [blocker] = blockerSeq === null ? [] : await db.q.select().from(files).where(eq(files.seq, blockerSeq));
    blocked.push({ ...file, blocker });
  }
  return blocked;
}
