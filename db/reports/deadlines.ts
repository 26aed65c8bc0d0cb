import { and, between, sql } from 'drizzle-orm';
import type { Span } from '@/lib/model/spans';
import { type Db, inList, param, prepared } from '../store/connection';

type DeadlineCounts = { met: number; missed: number };

const selectCounts = prepared((db) => {
  const { portSeq, dueAt, state } = db.t.deadlineResults;
  return db.q
    .select({
      portSeq,
      met: sql`count(*) filter (where ${state} = 'met')`.mapWith(Number),
      missed: sql`count(*) filter (where ${state} in ('missed', 'late'))`.mapWith(Number),
    })
    .from(db.t.deadlineResults)
    .where(and(inList(db, portSeq, param('seqs'), 'integer'), between(dueAt, param('from'), param('until'))))
    .groupBy(portSeq);
});

/** Those that were due in the period, by port seq. A late one was missed. */
export async function deadlineCountsOf(db: Db, portSeqs: number[], period: Span): Promise<Map<number, DeadlineCounts>> {
  const rows = await selectCounts(db).execute({ seqs: JSON.stringify(portSeqs), ...period });
  return new Map(rows.map((row) => [row.portSeq, row]));
}
