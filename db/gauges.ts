import { and, asc, eq, gt, isNotNull, isNull, lte, sum } from 'drizzle-orm';
import type { Standing } from '@/lib/backoff/standing';
import type { UnmetDeadline } from '@/lib/model/deadline';
import type { Hold } from '@/lib/model/port';
import { oldestUnsentAt } from './queue/oldest';
import { type Db, fixedLimit, param, prepared } from './store/connection';

/** The little of a port that monitoring needs. `standings` are those of live instances. */
export type PortGauges = {
  id: string;
  hold: Hold | null;
  unsent: number;
  error: number;
  oldestUnsentAt: number | null;
  lastReceivedAt: number | null;
  unmetDeadlines: UnmetDeadline[] | null;
  standings: Standing[];
  /** Of its open incident. */
  incidentStartedAt: number | null;
  acknowledgedAt: number | null;
};

const selectPorts = prepared((db) => {
  const { ports, portStates, incidents } = db.t;
  const { unsent, error, lastReceivedAt } = portStates;
  return db.q
    .select({
      seq: ports.seq,
      id: ports.id,
      hold: ports.hold,
      unsent,
      error,
      lastReceivedAt,
      unmetDeadlines: portStates.unmetDeadlines,
      oldestUnsentAt: oldestUnsentAt(db),
      incidentStartedAt: incidents.startedAt,
      acknowledgedAt: incidents.acknowledgedAt,
    })
    .from(ports)
    .innerJoin(portStates, eq(portStates.portId, ports.id))
    .leftJoin(incidents, and(eq(incidents.portId, ports.id), isNull(incidents.endedAt)))
    .where(gt(ports.seq, param('after')))
    .orderBy(asc(ports.seq))
    .limit(fixedLimit(1000));
});

const selectStandings = prepared(({ q, t: { ports, standings, instances } }) =>
  q
    .select({ portId: standings.portId, standing: standings.standing })
    .from(ports)
    .innerJoin(standings, eq(standings.portId, ports.id))
    .innerJoin(instances, eq(instances.name, standings.instance))
    .where(and(gt(ports.seq, param('after')), lte(ports.seq, param('last')), isNotNull(instances.runId))),
);

/** Every port, oldest first, a slice at a time. */
export async function* allPortGauges(db: Db): AsyncIterable<PortGauges[]> {
  for (let after = 0; ; ) {
    const rows = await selectPorts(db).execute({ after });
    const last = rows.at(-1)?.seq;
    if (last === undefined) return;
    const ports = new Map(rows.map((row) => [row.id, Object.assign(row, { standings: [] as Standing[] })]));
    for (const { portId, standing } of await selectStandings(db).execute({ after, last }))
      ports.get(portId)?.standings.push(standing);
    after = last;
    yield [...ports.values()];
  }
}

/** Since the installation began. The hourly totals never expire, so these only rise. */
export async function countAllTries({
  q,
  t: { hourlyTotals },
}: Db): Promise<Record<'sent' | 'failed' | 'fetched', number>> {
  const [totals] = await q
    .select({ sent: sum(hourlyTotals.sent), failed: sum(hourlyTotals.failed), fetched: sum(hourlyTotals.fetched) })
    .from(hourlyTotals);
  return { sent: Number(totals?.sent), failed: Number(totals?.failed), fetched: Number(totals?.fetched) };
}
