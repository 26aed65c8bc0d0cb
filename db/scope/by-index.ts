import { type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import type { Db } from '../store/connection';

/**
 * The views try the scope on each row, so that every query keeps its usual plan. This repeats the scope as a condition
 * that an index of port ids can serve, for a query that would otherwise pass over many hidden rows. It adds no safety.
 */
export function scopeByIndex({ dialect, unscoped }: Db, portId: SQLWrapper): SQL | undefined {
  if (!unscoped) return undefined;
  const ids = sql`select id from scope_ports`;
  return dialect === 'sqlite' ? sql`${portId} in (${ids})` : sql`${portId} = any(array(${ids}))`;
}
