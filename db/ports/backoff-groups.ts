import { and, asc, count, desc, eq, type SQL, sql, sum } from 'drizzle-orm';
import { alias } from 'drizzle-orm/sqlite-core';
import type { Cause } from '@/lib/model/cause';
import { type Db, fixedLimit } from '../store/connection';
import { type FilterContext, standingsOf } from './find';

export type GroupKey = { host: string; causeCode: Cause['code'] };
export type BackoffGroup = GroupKey & { portCount: number; filesWaiting: number };

/** The standings of the ports in backoff. Where several instances have one in backoff for one cause, only the first. */
function members(db: Db, filterContext: FilterContext): SQL | undefined {
  const { standings } = db.t;
  const other = alias(standings, 'other');
  const { liveInstances } = filterContext;
  const isFirst = sql`not exists (select 1 from ${standings} as other where ${other.portId} = ${standings.portId}
    and ${other.instance} < ${standings.instance} and ${other.instance} in ${liveInstances}
    and ${other.host} = ${standings.host} and ${other.causeCode} = ${standings.causeCode})`;
  return and(standingsOf(db, 'paused', filterContext), liveInstances.length > 1 ? isFirst : undefined);
}

/** The largest groups of ports in backoff, and how many groups there are. */
export async function largestGroups(
  db: Db,
  filterContext: FilterContext,
  limit: number,
): Promise<{ groups: BackoffGroup[]; groupCount: number }> {
  const { standings, portStates } = db.t;
  const rows = await db.q
    .select({
      group: {
        host: standings.host,
        causeCode: sql<Cause['code']>`${standings.causeCode}`,
        portCount: count(),
        filesWaiting: sum(portStates.unsent).mapWith(Number),
      },
      groupCount: sql`count(*) over ()`.mapWith(Number),
    })
    .from(standings)
    .innerJoin(portStates, eq(portStates.portId, standings.portId))
    .where(members(db, filterContext))
    .groupBy(standings.host, standings.causeCode)
    .orderBy(desc(count()), asc(standings.host), asc(standings.causeCode))
    .limit(fixedLimit(limit));
  return { groups: rows.map(({ group }) => group), groupCount: rows[0]?.groupCount ?? 0 };
}

/** Newest first. */
export async function portIdsInGroup(
  db: Db,
  key: GroupKey,
  filterContext: FilterContext,
  limit = 1e9,
): Promise<string[]> {
  const { standings } = db.t;
  const rows = await db.q
    .select({ id: standings.portId })
    .from(standings)
    .where(and(members(db, filterContext), eq(standings.host, key.host), eq(standings.causeCode, key.causeCode)))
    .orderBy(desc(standings.portSeq))
    .limit(fixedLimit(limit));
  return rows.map(({ id }) => id);
}
