import { and, gte, type SQL, sql } from 'drizzle-orm';
import type { SQLiteColumn } from 'drizzle-orm/sqlite-core';
import type { FileCounts } from '@/lib/model/contract/port-view';
import type { Row } from '../schema/tables';
import { scopeByIndex } from '../scope/by-index';
import { type Db, param, prepared } from '../store/connection';

const totalOf = (column: SQLiteColumn): SQL<number> => sql`coalesce(sum(${column}), 0)`.mapWith(Number);

const selectCounts = prepared(({ q, t, unscoped }) => {
  const totals = unscoped ? t.portStates : t.hourlyTotals;
  return q
    .select({
      unsent: totalOf(totals.unsent),
      success: totalOf(totals.success),
      error: totalOf(totals.error),
      received: totalOf(totals.received),
    })
    .from(totals);
});

/** Several ports need not have peaked at one moment, so the sum of their peaks is an upper bound. */
const selectHours = prepared((db) => {
  const { q, t, unscoped } = db;
  const totals = unscoped ? t.portHours : t.hourlyTotals;
  return q
    .select({
      hour: totals.hour,
      sent: totalOf(totals.sent),
      failed: totalOf(totals.failed),
      fetched: totalOf(totals.fetched),
      unsent: totalOf(totals.unsent),
      unsentPeak: totalOf(totals.unsentPeak),
    })
    .from(totals)
    .where(and(gte(totals.hour, param('firstHour')), scopeByIndex(db, t.portHours.portId)))
    .groupBy(totals.hour);
});

/** The files that there are now, in all the ports that the reader sees. */
export async function countAllFiles(db: Db): Promise<FileCounts> {
  return (await selectCounts(db).execute())[0] as FileCounts;
}

/** An hour in which nothing moved has no row. */
export function hoursSince(db: Db, firstHour: number): Promise<Omit<Row<'portHours'>, 'seq' | 'portId'>[]> {
  return selectHours(db).execute({ firstHour });
}
