import { and, desc, eq, gte, max } from 'drizzle-orm';
import type { Cycle } from '@/lib/backoff/cycle';
import { firstFailureAt, reminderMs, skippedUntil, stillFailing } from '@/lib/backoff/incident';
import { isAutomated } from '@/lib/backoff/next-run';
import type { Backoff, Standing } from '@/lib/backoff/standing';
import type { Direction } from '@/lib/model/port';
import { liveInstanceNames } from '../instances';
import { requirePort, type StoredPort } from '../ports/load';
import { raiseAlert } from '../records/append';
import { alongIndex } from '../scan';
import { fixedLimit, type Tx } from '../store/connection';
import type { Store } from '../store/store';
import { type Incident, openIncidentsOf } from './find';

/** More than the highest threshold. */
const mostFailures = 2000;

export async function updateIncident(tx: Tx, incident: Incident, change: Partial<Incident>): Promise<Incident> {
  await tx.q.update(tx.t.incidents).set(change).where(eq(tx.t.incidents.seq, incident.seq));
  tx.touch('incidents', incident.portId);
  return { ...incident, ...change };
}

async function outageStart(tx: Tx, port: StoredPort, { direction }: Backoff): Promise<number> {
  const { cycles, incidents } = tx.t;
  const [last] = await tx.q
    .select({ endedAt: max(incidents.endedAt) })
    .from(incidents)
    .where(eq(incidents.portSeq, port.seq));
  const { where, orderBy } = alongIndex(tx, [[cycles.portId, port.id]], cycles.seq, desc);
  const latest = await tx.q
    .select({ result: cycles.result, startedAt: cycles.startedAt, endedAt: cycles.endedAt })
    .from(cycles)
    .where(and(where, eq(cycles.direction, direction), gte(cycles.startedAt, last?.endedAt ?? 0)))
    .orderBy(...orderBy)
    .limit(fixedLimit(mostFailures));
  return firstFailureAt(latest, port.options.automation.retryIntervalSeconds, tx.now);
}

/**
 * The incident that a new pause belongs to. `standings` are those after it. There is none when one instance only goes
 * on failing, after another has shown that the partner works.
 */
export async function incidentOfPause(
  tx: Tx,
  port: StoredPort,
  backoff: Backoff,
  standings: Map<string, Standing>,
): Promise<{ incident: Incident; isNew: boolean } | null> {
  const { cause, direction, pauses } = backoff;
  const [open] = await openIncidentsOf(tx, [port.id]);
  if (open) return { incident: await updateIncident(tx, open, { cause }), isNew: false };
  if (pauses > 1 && (await liveInstanceNames(tx)).some((name) => !standings.get(name)?.backoff)) return null;

  const [incident] = await tx.q
    .insert(tx.t.incidents)
    .values({
      portId: port.id,
      portSeq: port.seq,
      startedAt: await outageStart(tx, port, backoff),
      openedAt: tx.now,
      failing: [direction],
      cause,
      pausedMs: 0,
      pausedUntil: tx.now,
    })
    .returning();
  return { incident: incident as Incident, isNew: true };
}

/** The time in pause up to `at`, which is not before the latest pause began. */
export function pausedMsAt({ pausedMs, pausedUntil }: Incident, at: number): number {
  return Math.max(0, pausedMs - Math.max(0, pausedUntil - at));
}

/** After a pause has begun or been cut short, or the port's priority may have changed. */
export async function followPort(tx: Tx, port: StoredPort, standings: Map<string, Standing>): Promise<void> {
  const [incident] = await openIncidentsOf(tx, [port.id]);
  if (!incident) return;
  const { now } = tx;
  const until = skippedUntil(standings, [tx.instance, ...(await liveInstanceNames(tx))], now);
  const reminds = port.options.priority === 'critical' && incident.acknowledgedAt === null;
  await updateIncident(tx, incident, {
    pausedMs: pausedMsAt(incident, now) + until - now,
    pausedUntil: until > now ? until : Math.min(incident.pausedUntil, now),
    remindAt: reminds ? (incident.remindAt ?? Math.max(now, incident.openedAt + reminderMs)) : null,
  });
}

type Ending = { endedAt?: number; filesWaited: number; pausedOn?: string[] };

export async function resolveIncident(
  tx: Tx,
  incident: Incident,
  reason: 'recovered' | 'deleted',
  { endedAt = tx.now, filesWaited, pausedOn = [] }: Ending,
): Promise<void> {
  const pausedMs = pausedMsAt(incident, endedAt);
  const change = { endedAt, endReason: reason, failing: [], pausedMs, pausedUntil: endedAt, remindAt: null };
  await updateIncident(tx, incident, change);
  await raiseAlert(tx, incident.portId, {
    event: 'incident.resolved',
    incidentId: incident.seq,
    reason,
    since: incident.startedAt,
    durationMs: Math.max(0, endedAt - incident.startedAt),
    pausedMs,
    filesWaited,
    pausedOn,
  });
}

type Run = { cycles: (Cycle & { startedAt: number })[]; isAutomated: boolean; filesWaited: number };

function workOf(port: StoredPort): Record<Direction, boolean> {
  return { send: port.canSend && port.state.unsent > 0, receive: isAutomated(port, 'receive') };
}

function instancesInBackoff({ standings }: StoredPort): string[] {
  return [...standings].filter(([, { backoff }]) => backoff).map(([instance]) => instance);
}

/** After every run, also one that does not count for backoff: it still shows whether the partner works. */
export async function reviewIncident(tx: Tx, portId: string, run: Run): Promise<void> {
  const [incident] = await openIncidentsOf(tx, [portId]);
  if (!incident) return;
  const port = await requirePort(tx, portId);
  const failing = stillFailing(incident.failing, run.cycles, run.isAutomated, workOf(port));
  if (failing.length > 0) {
    if (failing.join() !== incident.failing.join()) await updateIncident(tx, incident, { failing });
    return;
  }
  // The partner worked from the start of the run, however long the backlog then took.
  const endedAt = Math.max(incident.openedAt, Math.min(...run.cycles.map(({ startedAt }) => startedAt)));
  await resolveIncident(tx, incident, 'recovered', {
    endedAt,
    filesWaited: run.filesWaited,
    pausedOn: instancesInBackoff(port),
  });
}

/** A test that passed shows less than a transfer does, so it counts only where no transfer is to come. */
export async function resolveByTest(store: Store, portId: string): Promise<void> {
  if ((await openIncidentsOf(store.read, [portId])).length === 0) return;
  await store.write(async (tx) => {
    const [incident] = await openIncidentsOf(tx, [portId]);
    if (!incident) return;
    const port = await requirePort(tx, portId);
    if (incident.failing.some((direction) => workOf(port)[direction])) return;
    await resolveIncident(tx, incident, 'recovered', { filesWaited: 0, pausedOn: instancesInBackoff(port) });
  });
}
