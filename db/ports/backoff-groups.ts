import { createHash } from 'node:crypto';
import { and, asc, count, desc, eq, type SQL, sql, sum } from 'drizzle-orm';
import { alias } from 'drizzle-orm/sqlite-core';
import { latestCause } from '@/lib/backoff/condition';
import type { Standing } from '@/lib/backoff/standing';
import { wordsFor } from '@/lib/i18n/words';
import { type Cause, placeOfOutage } from '@/lib/model/cause';
import { type Db, fixedLimit, type Tx } from '../store/connection';
import { type FilterContext, standingsOf } from './find';
import type { StoredPort } from './load';

/** One group, or every group with this host and code. */
export type GroupKey = { id: string } | { host: string; causeCode: Cause['code'] };

type BackoffGroup = { id: string; portCount: number; filesWaiting: number };

/** Ports share a group only if their diagnosis reads the same, down to its HTTP status or its folder. */
export function groupIdOf(host: string, cause: Cause): string {
  const diagnosis = wordsFor('en', 'UTC').cause(cause).message;
  return `${cause.code}-${createHash('sha256')
    .update(`${placeOfOutage(host, cause)}\n${diagnosis}`)
    .digest('hex')
    .slice(0, 12)}`;
}

/** Files each backoff under the cause that its port shows, which a failed manual run changes too. */
export async function regroup(
  { q, t: { standings } }: Tx,
  { id, host }: StoredPort,
  byInstance: Map<string, Standing>,
  progress: StoredPort['state']['progress'],
): Promise<void> {
  for (const [instance, { backoff }] of byInstance) {
    if (!backoff) continue;
    const cause = latestCause(progress, backoff.direction, backoff.cause) ?? backoff.cause;
    await q
      .update(standings)
      .set({ host: placeOfOutage(host, cause), causeCode: cause.code, groupId: groupIdOf(host, cause) })
      .where(and(eq(standings.portId, id), eq(standings.instance, instance)));
  }
}

/** The standings of the ports in backoff. Where several instances have a port in one group, only the first. */
function members(db: Db, filterContext: FilterContext): SQL | undefined {
  const { standings } = db.t;
  const other = alias(standings, 'other');
  const { liveInstances } = filterContext;
  const isFirst = sql`not exists (select 1 from ${standings} as other
    where ${other.portId} = ${standings.portId} and ${other.instance} < ${standings.instance}
      and ${other.instance} in ${liveInstances} and ${other.inBackoff} and ${other.groupId} = ${standings.groupId})`;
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
        id: sql<string>`${standings.groupId}`,
        portCount: count(),
        filesWaiting: sum(portStates.unsent).mapWith(Number),
      },
      groupCount: sql`count(*) over ()`.mapWith(Number),
    })
    .from(standings)
    .innerJoin(portStates, eq(portStates.portId, standings.portId))
    .where(members(db, filterContext))
    .groupBy(standings.groupId)
    .orderBy(desc(count()), asc(standings.groupId))
    .limit(fixedLimit(limit));
  return { groups: rows.map(({ group }) => group), groupCount: rows[0]?.groupCount ?? 0 };
}

/** Newest first. */
export function portsInGroup(
  db: Db,
  key: GroupKey,
  filterContext: FilterContext,
  limit = 1e9,
): Promise<{ id: string; seq: number }[]> {
  const { standings } = db.t;
  const isInGroup =
    'id' in key
      ? eq(standings.groupId, key.id)
      : and(eq(standings.host, key.host), eq(standings.causeCode, key.causeCode));
  return db.q
    .select({ id: standings.portId, seq: standings.portSeq })
    .from(standings)
    .where(and(members(db, filterContext), isInGroup))
    .orderBy(desc(standings.portSeq))
    .limit(fixedLimit(limit));
}
