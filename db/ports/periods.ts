import { and, desc, eq, isNull, lt } from 'drizzle-orm';
import type { Backoff, Standing } from '@/lib/backoff/standing';
import { type Agent, automationAgent } from '@/lib/model/actor';
import type { BackoffEndReason } from '@/lib/model/log-entry';
import type { Direction } from '@/lib/model/port';
import { incidentOfPause } from '../incidents/track';
import { raiseAlert } from '../records/append';
import { alongIndex } from '../scan';
import type { Row } from '../schema/tables';
import { fixedLimit, param, prepared, type Tx } from '../store/connection';
import type { StoredPort } from './load';

// A backoff period lasts while any instance has the port in backoff. It alerts once at each end.

const selectLastPeriod = prepared((db) => {
  const periods = db.t.backoffPeriods;
  const { where, orderBy } = alongIndex(db, [[periods.portId, param('portId')]], periods.seq, desc);
  return db.q
    .select()
    .from(periods)
    .where(where)
    .orderBy(...orderBy)
    .limit(fixedLimit(1));
});

async function openPeriod(tx: Tx, portId: string): Promise<Row<'backoffPeriods'> | undefined> {
  const [last] = await selectLastPeriod(tx).execute({ portId });
  return last?.endedAt === null ? last : undefined;
}

export async function addPauseToPeriod(
  tx: Tx,
  port: StoredPort,
  backoff: Backoff & { resumeAt: number },
  standings: Map<string, Standing>,
): Promise<void> {
  const { failures, resumeAt, cause, pauses } = backoff;
  const filesWaiting = port.state.unsent;
  const found = await incidentOfPause(tx, port, backoff, standings);
  const incident = found && { incidentId: found.incident.seq, since: found.incident.startedAt };
  const periods = tx.t.backoffPeriods;
  const period = await openPeriod(tx, port.id);
  if (period) {
    await tx.q
      .update(periods)
      .set({ pauses: Math.max(period.pauses, pauses), cause })
      .where(eq(periods.seq, period.seq));
    if (incident && found.isNew)
      await raiseAlert(tx, port.id, { event: 'incident.recurred', ...incident, cause, filesWaiting });
    return;
  }
  await tx.q.insert(periods).values({ portId: port.id, startedAt: tx.now, pauses, cause });
  await raiseAlert(tx, port.id, {
    event: 'backoff.entered',
    instance: tx.instance,
    failures,
    resumeAt,
    cause,
    filesWaiting,
    ...incident,
    isSameIncident: !found?.isNew,
  });
}

/** What ends a backoff, and how many files were waiting just before. */
type Ending = { reason: BackoffEndReason; by: Agent; filesWaited: number };

/** False if none was open. */
export async function closePeriod(tx: Tx, portId: string, { reason, by, filesWaited }: Ending): Promise<boolean> {
  const period = await openPeriod(tx, portId);
  if (!period) return false;
  const periods = tx.t.backoffPeriods;
  await tx.q
    .update(periods)
    .set({ endedAt: tx.now, endReason: reason, endedBy: by, filesWaited })
    .where(eq(periods.seq, period.seq));
  await raiseAlert(tx, portId, {
    event: 'backoff.ended',
    reason,
    durationMs: Math.max(0, tx.now - period.startedAt),
    filesWaited,
  });
  return true;
}

/** Longer than a restart takes. */
const goneForGoodMs = 10 * 60_000;

const selectStandingsOfGone = prepared(({ q, t: { standings, instances } }) =>
  q
    .select({ standing: standings.standing })
    .from(standings)
    .innerJoin(instances, eq(instances.name, standings.instance))
    .where(
      and(eq(standings.portId, param('portId')), isNull(instances.runId), lt(instances.lastContactAt, param('before'))),
    ),
);

/** After an automated success. An instance that left in backoff can never close its period, which would suppress the next alert. */
export async function closePeriodOfGone(
  tx: Tx,
  port: StoredPort,
  direction: Direction,
  filesWaited: number,
): Promise<void> {
  if ([...port.standings.values()].some(({ backoff }) => backoff)) return;
  const gone = await selectStandingsOfGone(tx).execute({ portId: port.id, before: tx.now - goneForGoodMs });
  if (
    gone.some(({ standing }) => standing.backoff && (direction === 'send' || standing.backoff.direction === direction))
  )
    await closePeriod(tx, port.id, { reason: `automated-${direction}`, by: automationAgent, filesWaited });
}
