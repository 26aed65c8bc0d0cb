import { and, asc, count, desc, eq, type SQL, sql, sum } from 'drizzle-orm';
import type { Cause } from '@/lib/model/cause';
import { type Db, fixedLimit } from '../store/connection';
import { type Present, standingsOf } from './find';

export type GroupKey = { host: string; causeCode: Cause['code'] };
export type BackoffGroup = GroupKey & { portCount: number; filesWaiting: number };

function isIn(db: Db, { host, causeCode }: GroupKey, present: Present): SQL | undefined {
  const { standings } = db.t;
  return and(standingsOf(db, 'paused', present), eq(standings.host, host), eq(standings.causeCode, causeCode));
}

/** The largest groups of ports in backoff, and how many groups there are. */
export async function largestGroups(
  db: Db,
  present: Present,
  limit: number,
): Promise<{ groups: BackoffGroup[]; groupCount: number }> {
  const { standings, portStates } = db.t;
  const members = db.q
    .selectDistinct({ host: standings.host, causeCode: standings.causeCode, portSeq: standings.portSeq })
    .from(standings)
    .where(standingsOf(db, 'paused', present))
    .as('members');
  const rows = await db.q
    .select({
      host: members.host,
      causeCode: members.causeCode,
      portCount: count(),
      groupCount: sql`count(*) over ()`.mapWith(Number),
    })
    .from(members)
    .groupBy(members.host, members.causeCode)
    .orderBy(desc(count()), asc(members.host), asc(members.causeCode))
    .limit(fixedLimit(limit));

  const groups: BackoffGroup[] = [];
  for (const { host, causeCode, portCount } of rows) {
    const key = { host, causeCode } as GroupKey;
    const [files] = await db.q
      .select({ waiting: sum(portStates.unsent) })
      .from(portStates)
      .where(
        sql`${portStates.portId} in (select ${standings.portId} from ${standings} where ${isIn(db, key, present)})`,
      );
    groups.push({ ...key, portCount, filesWaiting: Number(files?.waiting) });
  }
  return { groups, groupCount: rows[0]?.groupCount ?? 0 };
}

/** Newest first. */
export async function portIdsInGroup(db: Db, key: GroupKey, present: Present, limit = 1e9): Promise<string[]> {
  const { standings } = db.t;
  const rows = await db.q
    .select({ id: sql<string>`min(${standings.portId})` })
    .from(standings)
    .where(isIn(db, key, present))
    .groupBy(standings.portSeq)
    .orderBy(desc(standings.portSeq))
    .limit(fixedLimit(limit));
  return rows.map(({ id }) => id);
}
