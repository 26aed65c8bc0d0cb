import { gte, type SQL, sql } from 'drizzle-orm';
import type { SQLiteColumn } from 'drizzle-orm/sqlite-core';
import type { FileCounts } from '@/lib/model/contract/port-view';
import type { Row } from '../schema/tables';
import { type Db, param, prepared } from '../store/connection';

const totalOf = (column: SQLiteColumn): SQL<number> => sql`coalesce(sum(${column}), 0)`.mapWith(Number);

const selectCounts = prepared(({ q, t: { hourlyTotals: totals } }) =>
  q
    .select({
      unsent: totalOf(totals.unsent),
      success: totalOf(totals.success),
      error: totalOf(totals.error),
      received: totalOf(totals.received),
    })
    .from(totals),
);

const selectHours = prepared(({ q, t }) =>
  q
    .select()
    .from(t.hourlyTotals)
    .where(gte(t.hourlyTotals.hour, param('firstHour'))),
);

/** The files that there are now, in all ports. */
export async function countAllFiles(db: Db): Promise<FileCounts> {
  return (await selectCounts(db).execute())[0] as FileCounts;
}

/** An hour in which nothing moved has no row. */
export function hoursSince(db: Db, firstHour: number): Promise<Row<'hourlyTotals'>[]> {
  return selectHours(db).execute({ firstHour });
}
