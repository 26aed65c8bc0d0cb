import { and, asc, desc, eq, gt, lte, or, sql } from 'drizzle-orm';
import type { Transfer } from '@/lib/backoff/deadline';
import { literalPartsOf, maskFilter } from '@/lib/model/file-mask';
import { pgpExtensions, unwrapsIncoming, withoutPgpExtension, wrapsOutgoing } from '@/lib/model/pgp';
import type { StoredPort } from '../ports/load';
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
      // Older rows of the log have no size.
      size: sql`coalesce(${log.fileSize}, ${files.size})`.mapWith(Number),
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
  port: StoredPort,
  result: NewResult,
  after: number,
): Promise<{ transfers: Transfer[]; through: number; hasMore: boolean }> {
  const { portId, direction, closesAt } = result;
  const tries = await selectTries(db).execute({ portId, after });
  const last = tries.at(-1);
  if (!last) return { transfers: [], through: after, hasMore: false };
  const fits = nameFilter(port, result);
  const transfers = tries
    .filter((row) => row.direction === direction && row.result === 'success' && row.size !== 0)
    .filter(({ name }) => name !== null && fits(name))
    .map(({ at, queuedAt }) => ({ at, queuedAt: queuedAt ?? at }));
  return { transfers, through: last.seq, hasMore: tries.length === sliceRows && last.at <= closesAt };
}

/** With PGP, a file has one name here and another at the partner, and the mask may be written for either. */
function nameFilter({ options: { pgp } }: StoredPort, { direction, mask }: NewResult): (path: string) => boolean {
  const fits = maskFilter(mask);
  const usesPgp = (direction === 'send' ? wrapsOutgoing : unwrapsIncoming)(pgp);
  const extensions = direction === 'send' ? ['.pgp'] : pgpExtensions;
  return (path) => {
    // A name template may have put the file in a subfolder.
    const name = path.slice(path.lastIndexOf('/') + 1);
    return (
      fits(name) ||
      (usesPgp && [withoutPgpExtension(name), ...extensions.map((ext) => name + ext)].some((other) => fits(other)))
    );
  };
}

/** When the oldest Unsent file that fits the mask was queued. */
export async function waitingSince(db: Db, port: StoredPort, result: NewResult): Promise<number | null> {
  const { files } = db.t;
  const fits = nameFilter(port, result);
  const { where, orderBy } = alongIndex(
    db,
    [
      [files.portId, port.id],
      [files.status, sql`'unsent'`],
    ],
    files.seq,
    asc,
  );
  // The database passes over most of a backlog of other files. Their names lack the `.pgp` that they may gain.
  const parts = literalPartsOf(result.mask).map((part) => part.replace(/\.?[pg]{0,3}$/i, ''));
  const mayFit = or(...parts.map((part) => contains(db, files.nameKey, searchKeyOf(part))));
  for (let after = 0, limit = 10; ; limit = sliceRows) {
    const rows = await db.q
      .select({ seq: files.seq, name: files.name, createdAt: files.createdAt })
      .from(files)
      .where(and(where, gt(files.seq, after), gt(files.size, 0), mayFit))
      .orderBy(...orderBy)
      .limit(fixedLimit(limit));
    const oldest = rows.find(({ name }) => fits(name));
    if (oldest || rows.length < limit) return oldest?.createdAt ?? null;
    after = rows.at(-1)?.seq ?? after;
  }
}
