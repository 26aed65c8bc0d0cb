import { and, desc, eq, lt, sql } from 'drizzle-orm';
import type { FileRow } from '../queue/enqueue';
import { type Db, fixedLimit, inList, param, prepared, searchKeyOf } from '../store/connection';

/** A daily name has a long history, so only this many earlier files of a name are read. */
const lookBack = 20;

const selectRepeats = prepared((db) => {
  const { files } = db.t;
  const wasDelivered = sql.raw(`exists (select 1 from (
      select status, sha256 from files as earlier where earlier.name_key = files.name_key and earlier.seq < files.seq
      order by earlier.seq desc limit ${lookBack}
    ) as recent where recent.status = 'success' and recent.sha256 = files.sha256)`);
  return db.q
    .select({ seq: files.seq })
    .from(files)
    .where(and(inList(db, files.seq, param('seqs'), 'integer'), wasDelivered));
});

const selectRecent = prepared(({ q, t: { files } }) =>
  q
    .select()
    .from(files)
    .where(and(eq(files.nameKey, param('nameKey')), lt(files.seq, param('before'))))
    .orderBy(desc(files.seq))
    .limit(fixedLimit(lookBack)),
);

/** Those of the files whose name and bytes some port has delivered lately. */
export async function seqsDeliveredBefore(db: Db, files: FileRow[]): Promise<Set<number>> {
  const rows = await selectRepeats(db).execute({ seqs: JSON.stringify(files.map(({ seq }) => seq)) });
  return new Set(rows.map(({ seq }) => seq));
}

/** The latest files of this name, on any port, newest first. */
export function recentFilesNamed(db: Db, name: string, before = Number.MAX_SAFE_INTEGER): Promise<FileRow[]> {
  return selectRecent(db).execute({ nameKey: searchKeyOf(name), before });
}
