import { and, asc, eq, gte, isNotNull, isNull, lte, or } from 'drizzle-orm';
import { Problem } from '@/lib/model/problem';
import { type Page, type PageRequest, type Period, scan, unindexed } from '../scan';
import type { Row } from '../schema/tables';
import { type Db, fixedLimit, inList, param, prepared } from '../store/connection';

export type Incident = Row<'incidents'>;

export type IncidentFilter = Period & { portId?: string; portSeqs?: number[]; state?: 'open' | 'resolved' };

const selectOpen = prepared((db) =>
  db.q
    .select()
    .from(db.t.incidents)
    .where(and(inList(db, db.t.incidents.portId, param('ids'), 'text'), isNull(db.t.incidents.endedAt))),
);

/** A port has one at most. */
export function openIncidentsOf(db: Db, portIds: string[]): Promise<Incident[]> {
  return selectOpen(db).execute({ ids: JSON.stringify(portIds) });
}

export async function requireIncident({ q, t }: Db, id: number): Promise<Incident> {
  const [incident] = await q.select().from(t.incidents).where(eq(t.incidents.seq, id));
  if (!incident) throw new Problem('not-found', 'incident-not-found', { id });
  return incident;
}

export function listIncidentRows(db: Db, filter: IncidentFilter, page: PageRequest): Promise<Page<Incident>> {
  const { incidents } = db.t;
  const { portId, portSeqs, state, from, until } = filter;
  const overlaps = and(
    from === undefined ? undefined : or(isNull(incidents.endedAt), gte(incidents.endedAt, from)),
    until === undefined ? undefined : lte(incidents.startedAt, until),
    state === 'resolved' ? isNotNull(incidents.endedAt) : undefined,
  );
  return scan(db, incidents, {
    ...page,
    keys: [[incidents.portId, portId]],
    indexed: and(
      state === 'open' ? isNull(incidents.endedAt) : undefined,
      portSeqs && inList(db, incidents.portSeq, JSON.stringify(portSeqs), 'integer'),
      overlaps && unindexed(overlaps),
    ),
  });
}

/** Those whose reminders come first, due or not. */
export function incidentsToRemind({ q, t: { incidents } }: Db, limit: number): Promise<Incident[]> {
  return q
    .select()
    .from(incidents)
    .where(isNotNull(incidents.remindAt))
    .orderBy(asc(incidents.remindAt))
    .limit(fixedLimit(limit));
}
