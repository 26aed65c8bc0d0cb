import { and, asc, countDistinct, desc, eq, sql, sum } from 'drizzle-orm';
import type { Cause } from '@/lib/model/cause';
import { type Db, fixedLimit } from '../store/connection';
import { type Present, standingsOf } from './find';

export type GroupKey = { host: string; causeCode: Cause['code'] };
export type BackoffGroup = GroupKey & { portCount: number; filesWaiting: number };

/** Each port once, though several instances have it in backoff. */
function membersOf(db: Db, { host, causeCode }: GroupKey, present: Present) {
  const { standings } = db.t;
  return db.q
    .select({ id: sql<string>`min(${standings.portId})`.as('id') })
    .from(standings)
    .where(and(standingsOf(db, 'paused', present), eq(standings.host, host), eq(standings.causeCode, causeCode)))
    .groupBy(standings.portSeq);
}

async function filesWaitingIn(db: Db, key: GroupKey, present: Present): Promise<number> {
  const { portStates } = db.t;
  const members = membersOf(db, key, present).as('members');
  const [files] = await db.q
    .select({ waiting: sum(portStates.unsent) })
    .from(members)
    .innerJoin(portStates, eq(portStates.portId, members.id));
  return Number(files?.waiting);
}

/** The largest groups of ports in backoff, and how many groups there are. */
export async function largestGroups(
  db: Db,
  present: Present,
  limit: number,
): Promise<{ groups: BackoffGroup[]; groupCount: number }> {
  const { standings } = db.t;
  const portCount = countDistinct(standings.portSeq);
  const rows = await db.q
    .select({
      host: standings.host,
      causeCode: standings.causeCode,
      portCount,
      groupCount: sql`count(*) over ()`.mapWith(Number),
    })
    .from(standings)
    .where(standingsOf(db, 'paused', present))
    .groupBy(standings.host, standings.causeCode)
    .orderBy(desc(portCount), asc(standings.host), asc(standings.causeCode))
    .limit(fixedLimit(limit));

  const groups: BackoffGroup[] = [];
  for (const { host, causeCode, portCount } of rows) {
    const key = { host, causeCode } as GroupKey;
    groups.push({ ...key, portCount, filesWaiting: await filesWaitingIn(db, key, present) });
  }
  return { groups, groupCount: rows[0]?.groupCount ?? 0 };
}

/** Newest first. */
export async function portIdsInGroup(db: Db, key: GroupKey, present: Present, limit = 1e9): Promise<string[]> {
  const rows = await membersOf(db, key, present).orderBy(desc(db.t.standings.portSeq)).limit(fixedLimit(limit));
  return rows.map(({ id }) => id);
}
