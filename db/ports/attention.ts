import { and, asc, eq, gt, inArray, isNotNull, isNull } from 'drizzle-orm';
import { isOpen } from '../deadlines/results';
import { type Db, prepared } from '../store/connection';
import { oldestUnsentTimes, readFilterContext, standingsOf } from './find';

const selectDeadlines = prepared(({ q, t: { deadlineResults: results } }) =>
  q
    .select({ id: results.portId, state: results.state, dueAt: results.dueAt })
    .from(results)
    .where(and(isOpen, inArray(results.state, ['missed', 'at-risk'])))
    .orderBy(asc(results.state), asc(results.dueAt)),
);

const selectIncidents = prepared(({ q, t: { incidents } }) =>
  q
    .select({ id: incidents.portId, seq: incidents.portSeq, startedAt: incidents.startedAt })
    .from(incidents)
    .where(isNull(incidents.endedAt)),
);

const selectWithErrors = prepared(({ q, t: { portStates } }) =>
  q.select({ id: portStates.portId }).from(portStates).where(gt(portStates.error, 0)),
);

const selectIncomplete = prepared(({ q, t: { ports } }) =>
  q.select({ id: ports.id }).from(ports).where(isNotNull(ports.missingSettings)),
);

const selectCritical = prepared(({ q, t: { ports } }) =>
  q.select({ id: ports.id }).from(ports).where(eq(ports.priority, 'critical')),
);

/** Sorts by the first number, then by the next. */
type Rank = [number, number, number];

function byRank(ranks: Map<string, Rank>): string[] {
  return [...ranks].sort(([, a], [, b]) => a[0] - b[0] || a[1] - b[1] || a[2] - b[2]).map(([id]) => id);
}

/** Misses first, those of critical ports before the others. Then those at risk, by the time that is left. */
async function withDeadlineTrouble(db: Db, critical: Set<string>): Promise<Map<string, Rank>> {
  const ranks = new Map<string, Rank>();
  for (const { id, state, dueAt } of await selectDeadlines(db).execute()) {
    const priority = critical.has(id) ? 0 : 1;
    const rank: Rank = state === 'missed' ? [0, priority, dueAt] : [1, dueAt, priority];
    if (rank[0] < (ranks.get(id)?.[0] ?? Infinity)) ranks.set(id, rank);
  }
  return ranks;
}

/** Each port with an incident, a backoff, files in Error or blank settings, and when its incident began, or else now. */
async function withOtherTrouble(db: Db, now: number): Promise<Map<string, number>> {
  // A hold is planned, so its outage needs nobody.
  const filterContext = await readFilterContext(db, now);
  const held = new Set(filterContext.heldSeqs);
  const { standings } = db.t;
  const since = new Map<string, number>();
  for (const select of [selectWithErrors, selectIncomplete])
    for (const { id } of await select(db).execute()) since.set(id, now);
  // An incident ends when the partner works from one instance, and another may still be in backoff.
  for (const { id } of await db.q
    .select({ id: standings.portId })
    .from(standings)
    .where(standingsOf(db, 'paused', filterContext)))
    since.set(id, now);
  for (const { id, seq, startedAt } of await selectIncidents(db).execute())
    if (!held.has(seq)) since.set(id, startedAt);
  return since;
}

/** The ports that need a person, worst first: deadlines, then critical ports, then the longest wait. */
export async function portsNeedingAttention(
  db: Db,
  limit: number,
  now: number,
): Promise<{ ids: string[]; total: number }> {
  const critical = new Set((await selectCritical(db).execute()).map(({ id }) => id));
  const urgent = await withDeadlineTrouble(db, critical);
  const others = [...(await withOtherTrouble(db, now))].filter(([id]) => !urgent.has(id));
  const total = urgent.size + others.length;
  if (urgent.size >= limit) return { ids: byRank(urgent).slice(0, limit), total };

  const oldestAt = await oldestUnsentTimes(
    db,
    others.map(([id]) => id),
  );
  const ranks = others.map(([id, since]): [string, Rank] => [
    id,
    [critical.has(id) ? 0 : 1, Math.min(since, oldestAt.get(id) ?? now), since],
  ]);
  return { ids: [...byRank(urgent), ...byRank(new Map(ranks))].slice(0, limit), total };
}
