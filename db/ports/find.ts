import { and, asc, count, countDistinct, desc, eq, isNotNull, not, type SQL, sql } from 'drizzle-orm';
import { alias, type SQLiteColumn } from 'drizzle-orm/sqlite-core';
import type { PortView } from '@/lib/model/contract/port-view';
import { type Priority, partnerKeyOf } from '@/lib/model/partner';
import { isHeld } from '@/lib/model/port';
import type { PortType } from '@/lib/model/port-types';
import { liveInstanceNames } from '../instances';
import { oldestUnsentAt } from '../queue/oldest';
import { type Page, type PageRequest, pageFrom, seqsBelow } from '../scan';
import { type Db, fixedLimit, inList, param, prepared } from '../store/connection';
import { containsAll, termsOf } from '../text-match';

export type PortFilter = {
  state?: PortView['status']['state'] | 'failing' | 'incomplete';
  type?: PortType;
  partner?: string;
  priority?: Priority;
  search?: string;
  seqs?: number[];
};

/** What decides a port's state, beside its own rows. */
export type FilterContext = { liveInstances: string[]; heldSeqs: number[] };

const selectHolds = prepared(({ q, t: { ports } }) =>
  q
    .select({ seq: ports.seq, hold: ports.hold })
    .from(ports)
    .where(sql`${ports.holdUntil} is not null and ${ports.holdUntil} > ${param('now')}`),
);

export async function readFilterContext(db: Db, now: number): Promise<FilterContext> {
  const holds = await selectHolds(db).execute({ now });
  return {
    liveInstances: await liveInstanceNames(db),
    heldSeqs: holds.filter(({ hold }) => isHeld(hold, now)).map(({ seq }) => seq),
  };
}

function isHeldSeq(db: Db, seq: SQLiteColumn, { heldSeqs }: FilterContext): SQL {
  return inList(db, seq, JSON.stringify(heldSeqs), 'integer');
}

function hasBackoff({ t }: Db, portSeq: SQLiteColumn, { liveInstances }: FilterContext): SQL {
  const other = alias(t.standings, 'other');
  const isLive = liveInstances.length > 0 ? sql`${other.instance} in ${liveInstances}` : sql`false`;
  return sql`exists (select 1 from ${t.standings} as other
    where ${other.inBackoff} = true and ${other.portSeq} = ${portSeq} and ${isLive})`;
}

/** The standings that put a port in this state. This is `setbackOf` in SQL, and a test holds the two together. */
export function standingsOf(db: Db, state: 'paused' | 'failing', filterContext: FilterContext): SQL | undefined {
  const { standings } = db.t;
  const { liveInstances, heldSeqs } = filterContext;
  return and(
    eq(standings.inBackoff, state === 'paused' ? sql`true` : sql`false`),
    liveInstances.length > 0 ? sql`${standings.instance} in ${liveInstances}` : sql`false`,
    heldSeqs.length > 0 ? not(isHeldSeq(db, standings.portSeq, filterContext)) : undefined,
    state === 'failing' ? not(hasBackoff(db, standings.portSeq, filterContext)) : undefined,
  );
}

function isInState(
  db: Db,
  state: 'held' | 'incomplete' | 'running' | 'idle',
  filterContext: FilterContext,
): SQL | undefined {
  const { ports, portStates } = db.t;
  if (state === 'held') return isHeldSeq(db, ports.seq, filterContext);
  if (state === 'incomplete') return isNotNull(ports.missingSettings);
  const isRunning = sql`${ports.id} in (select ${portStates.portId} from ${portStates}
    where ${portStates.ownerRunId} is not null and ${portStates.running} is not null)`;
  return and(
    state === 'running' ? isRunning : not(isRunning),
    not(isHeldSeq(db, ports.seq, filterContext)),
    not(hasBackoff(db, ports.seq, filterContext)),
  );
}

function matchesOf(db: Db, { type, partner, priority, search, seqs }: PortFilter): SQL | undefined {
  const { ports } = db.t;
  return and(
    type && eq(ports.type, type),
    partner === undefined ? undefined : eq(ports.partnerKey, partnerKeyOf(partner)),
    priority && eq(ports.priority, priority),
    containsAll(db, ports.searchText, termsOf(search)),
    seqs && inList(db, ports.seq, JSON.stringify(seqs), 'integer'),
  );
}

/** By partner, with the ports that have none last, and then newest first. */
export async function findPortsByPartner(
  db: Db,
  filter: PortFilter,
  { offset, limit }: { offset: number; limit: number },
  now: number,
): Promise<string[]> {
  const { ports, standings } = db.t;
  const { state } = filter;
  const filterContext = await readFilterContext(db, now);
  const hasState =
    state === 'paused' || state === 'failing'
      ? sql`${ports.seq} in (select ${standings.portSeq} from ${standings} where ${standingsOf(db, state, filterContext)})`
      : state && isInState(db, state, filterContext);
  // The index of partners answers this alone, without the ports' wide rows.
  const page = await db.q
    .select({ seq: ports.seq })
    .from(ports)
    .where(and(matchesOf(db, filter), hasState))
    .orderBy(sql`${ports.partnerKey} = ''`, asc(ports.partnerKey), desc(ports.seq))
    .limit(fixedLimit(limit))
    .offset(fixedLimit(offset));
  const seqs = page.map(({ seq }) => seq);
  const rows = await db.q.select({ seq: ports.seq, id: ports.id }).from(ports).where(matchesOf(db, { seqs }));
  const ids = new Map(rows.map(({ seq, id }) => [seq, id]));
  return seqs.flatMap((seq) => ids.get(seq) ?? []);
}

export async function findPorts(
  db: Db,
  filter: PortFilter,
  { before, limit }: PageRequest,
  now: number,
): Promise<Page<{ seq: number; id: string }>> {
  const { ports, standings } = db.t;
  const { state } = filter;
  const matches = matchesOf(db, filter);
  if (state === 'paused' || state === 'failing') {
    const rows = await db.q
      .select({ seq: standings.portSeq, id: sql<string>`min(${standings.portId})` })
      .from(standings)
      .where(
        and(
          standingsOf(db, state, await readFilterContext(db, now)),
          seqsBelow(standings.portSeq, before),
          matches && sql`(select 1 from ${ports} where ${ports.seq} = ${standings.portSeq} and ${matches}) = 1`,
        ),
      )
      .groupBy(standings.portSeq)
      .orderBy(desc(standings.portSeq))
      .limit(fixedLimit(limit + 1));
    return pageFrom(rows, limit);
  }
  const rows = await db.q
    .select({ seq: ports.seq, id: ports.id })
    .from(ports)
    .where(and(seqsBelow(ports.seq, before), matches, state && isInState(db, state, await readFilterContext(db, now))))
    .orderBy(desc(ports.seq))
    .limit(fixedLimit(limit + 1));
  return pageFrom(rows, limit);
}

export async function countPorts(
  db: Db,
  now: number,
): Promise<Record<'total' | 'inBackoff' | 'failing' | 'held', number>> {
  const { ports, standings } = db.t;
  const filterContext = await readFilterContext(db, now);
  const countIn = async (state: 'paused' | 'failing'): Promise<number> => {
    const [row] = await db.q
      .select({ ports: countDistinct(standings.portSeq) })
      .from(standings)
      .where(standingsOf(db, state, filterContext));
    return row?.ports ?? 0;
  };
  const [all] = await db.q.select({ ports: count() }).from(ports);
  return {
    total: all?.ports ?? 0,
    inBackoff: await countIn('paused'),
    failing: await countIn('failing'),
    held: filterContext.heldSeqs.length,
  };
}

const selectOldestUnsent = prepared((db) => {
  const { ports, portStates } = db.t;
  return db.q
    .select({ id: ports.id, at: oldestUnsentAt(db) })
    .from(portStates)
    .innerJoin(ports, eq(ports.id, portStates.portId))
    .where(inList(db, portStates.portId, param('ids'), 'text'));
});

/** When each port's oldest Unsent file came. */
export async function oldestUnsentTimes(db: Db, portIds: string[]): Promise<Map<string, number | null>> {
  const rows = portIds.length > 0 ? await selectOldestUnsent(db).execute({ ids: JSON.stringify(portIds) }) : [];
  return new Map(rows.map(({ id, at }) => [id, at]));
}
