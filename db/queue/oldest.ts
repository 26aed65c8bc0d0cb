import { type SQL, sql } from 'drizzle-orm';
import type { Db } from '../store/connection';
import { unsentOn } from './timing';

/** For a query that joins `portStates`: when the port's oldest Unsent file came, or null. One step in an index. */
export function oldestUnsentAt({ t }: Db): SQL<number | null> {
  const { files, portStates } = t;
  const isWaiting = unsentOn(t, sql`${portStates.portId}`);
  const first = sql`select ${files.createdAt} from ${files} where ${isWaiting} order by ${files.seq} limit 1`;
  return sql`case when ${portStates.unsent} > 0 then (${first}) end`.mapWith(Number);
}
