import { asc, desc, gt, max } from 'drizzle-orm';
import type { Row } from '../schema/tables';
import { type Db, fixedLimit, param, prepared } from '../store/connection';

const selectAfter = prepared(({ q, t: { applicationLog } }) =>
  q
    .select()
    .from(applicationLog)
    .where(gt(applicationLog.seq, param('seq')))
    .orderBy(asc(applicationLog.seq)),
);

export async function lastLogSeq({ q, t }: Db): Promise<number> {
  const [last] = await q.select({ seq: max(t.applicationLog.seq) }).from(t.applicationLog);
  return last?.seq ?? 0;
}

export async function lastLogTime({ q, t: { applicationLog } }: Db): Promise<number | undefined> {
  const [last] = await q
    .select({ at: applicationLog.at })
    .from(applicationLog)
    .orderBy(desc(applicationLog.seq))
    .limit(fixedLimit(1));
  return last?.at;
}

/** Oldest first. */
export function logRowsAfter(db: Db, seq: number): Promise<Row<'applicationLog'>[]> {
  return selectAfter(db).execute({ seq });
}
