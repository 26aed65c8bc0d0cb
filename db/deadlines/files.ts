import { and, asc, desc, eq, gt, lte, or, sql } from 'drizzle-orm';
import type { Transfer } from '@/lib/backoff/deadline';
import { literalPartsOf, maskFilter } from '@/lib/model/file-mask';
import { alongIndex } from '../scan';
import { type Db, fixedLimit, param, prepared, searchKeyOf } from '../store/connection';
import { contains } from '../text-match';
import type { NewResult } from './results';

const sliceRows = 2000;

const selectLastTry = prepared(({ q, t: { transactionLog } }) =>
  q
    .select({ seq: transactionLog.seq })
    .from(transactionLog)
    .where(lte(transactionLog.at, param('at')))
    .orderBy(desc(transactionLog.at), desc(transactionLog.seq))
    .limit(fixedLimit(1)),
);

/** The last row of the transaction log up to this time. */
export async function logPositionAt(db: Db, at: number): Promise<number> {
  return (await selectLastTry(db).execute({ at }))[0]?.seq ?? 0;
}

const selectTries = prepared((db) => {
  const { transactionLog: log, files } = db.t;
  const { where, orderBy } = alongIndex(db, [[log.portId, param('portId')]], log.seq, asc);
  return db.q
    .select({
      seq: log.seq,
      at: log.at,
      direction: log.direction,
      result: log.result,
      name: log.fileName,
      size: files.size,
      queuedAt: files.createdAt,
    })
    .from(log)
    .leftJoin(files, eq(files.id, log.fileId))
    .where(and(where, gt(log.seq, param('after'))))
    .orderBy(...orderBy)
    .limit(fixedLimit(sliceRows));
});

/**
 * The next of the files that count. They are read from the transaction log, which every way in and out writes, and
 * which keeps a file that its user has fetched and deleted.
 */
export async function transfersAfter(
  db: Db,
  { portId, direction, mask, closesAt }: NewResult,
  after: number,
): Promise<{ transfers: Transfer[]; through: number; hasMore: boolean }> {
  const tries = await selectTries(db).execute({ portId, after });
  const last = tries.at(-1);
  if (!last) return { transfers: [], through: after, hasMore: false };
  const fits = maskFilter(mask);
  const transfers = tries
    .filter((row) => row.direction === direction && row.result === 'success' && row.size !== 0)
    .filter(({ name }) => name !== null && fits(baseNameOf(name)))
    .map(({ at, queuedAt }) => ({ at, queuedAt: queuedAt ?? at }));
  return { transfers, through: last.seq, hasMore: tries.length === sliceRows && last.at <= closesAt };
}

/** A name template may have put the file in a subfolder. */
const baseNameOf = (name: string): string => name.slice(name.lastIndexOf('/') + 1);

/** When the oldest Unsent file that fits the mask was queued. */
export async function waitingSince(db: Db, { portId, mask }: NewResult): Promise<number | null> {
  const { files } = db.t;
  const fits = maskFilter(mask);
  const { where, orderBy } = alongIndex(
    db,
    [
      [files.portId, portId],
      [files.status, sql`'unsent'`],
    ],
    files.seq,
    asc,
  );
  // The database passes over most of a backlog of other files.
  const mayFit = or(...literalPartsOf(mask).map((part) => contains(db, files.nameKey, searchKeyOf(part))));
  for (let after = 0, limit = 10; ; limit = sliceRows) {
    const rows = await db.q
      .select({ seq: files.seq, name: files.name, createdAt: files.createdAt })
      .from(files)
      .where(and(where, gt(files.seq, after), gt(files.size, 0), mayFit))
      .orderBy(...orderBy)
      .limit(fixedLimit(limit));
    const oldest = rows.find(({ name }) => fits(baseNameOf(name)));
    if (oldest || rows.length < limit) return oldest?.createdAt ?? null;
    after = rows.at(-1)?.seq ?? after;
  }
}
