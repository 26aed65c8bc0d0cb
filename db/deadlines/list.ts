import { and, desc, eq, gte, lte, sql } from 'drizzle-orm';
import type { DeadlineState } from '@/lib/model/deadline';
import type { Period } from '../scan';
import { type Db, fixedLimit } from '../store/connection';
import { isOpen, type Result } from './results';

type ResultFilter = Period & { portSeq?: number; state?: DeadlineState; open?: boolean };

/** Latest due time first. `after` is the due time and the seq of the last row of the page before. */
export function listResults(
  { q, t: { deadlineResults: results } }: Db,
  { portSeq, state, open, from, until }: ResultFilter,
  after: number[],
  limit: number,
): Promise<Result[]> {
  const [dueAt, seq] = after;
  return q
    .select()
    .from(results)
    .where(
      and(
        portSeq === undefined ? undefined : eq(results.portSeq, portSeq),
        state && eq(results.state, state),
        open ? isOpen : undefined,
        from === undefined ? undefined : gte(results.dueAt, from),
        until === undefined ? undefined : lte(results.dueAt, until),
        dueAt === undefined ? undefined : sql`(${results.dueAt}, ${results.seq}) < (${dueAt}, ${seq ?? 0})`,
      ),
    )
    .orderBy(desc(results.dueAt), desc(results.seq))
    .limit(fixedLimit(limit));
}
