import { and, desc, eq, isNull, lt } from 'drizzle-orm';
import type { Judgement, Notice } from '@/lib/backoff/judge';
import { isHealthy } from '@/lib/backoff/standing';
import { type Agent, automationAgent } from '@/lib/model/actor';
import type { BackoffEndReason } from '@/lib/model/log-entry';
import type { Direction } from '@/lib/model/port';
import { appendAudit, appendLog, raiseAlert } from '../records/append';
import { alongIndex } from '../scan';
import type { AutomationState } from '../schema/ports';
import type { Row } from '../schema/tables';
import { fixedLimit, param, prepared, type Tx } from '../store/connection';
import type { StoredPort } from './load';
import { updateState } from './state';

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

async function recordPause(tx: Tx, port: StoredPort, { backoff }: Notice & { kind: 'paused' }): Promise<void> {
  const { failures, resumeAt, cause, pauses } = backoff;
  const periods = tx.t.backoffPeriods;
  await appendLog(tx, port.id, { code: 'backoff-paused', failures, resumeAt, cause });
  const period = await openPeriod(tx, port.id);
  if (period) {
    await tx.q
      .update(periods)
      .set({ pauses: Math.max(period.pauses, pauses), cause })
      .where(eq(periods.seq, period.seq));
    return;
  }
  await tx.q.insert(periods).values({ portId: port.id, startedAt: tx.now, pauses, cause });
  const filesWaiting = port.state.unsent;
  await raiseAlert(tx, port.id, {
    event: 'backoff.entered',
    instance: tx.instance,
    failures,
    resumeAt,
    cause,
    filesWaiting,
  });
}

/** What ends a backoff, and how many files were waiting just before. */
export type Ending = { reason: BackoffEndReason; by: Agent; filesWaited: number };

async function closePeriod(tx: Tx, portId: string, { reason, by, filesWaited }: Ending): Promise<boolean> {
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

/** Stores how the port now stands on this instance, with the log line and the alert that go with it. */
export async function recordJudgement(
  tx: Tx,
  port: StoredPort,
  { standing, notice }: Judgement,
  filesWaited: number,
): Promise<void> {
  const { standings } = tx.t;
  const { instance } = tx;
  if (!isHealthy(standing)) {
    const row = { standing, inBackoff: standing.backoff !== null, causeCode: standing.backoff?.cause.code ?? null };
    await tx.q
      .insert(standings)
      .values({ portId: port.id, instance, portSeq: port.seq, host: port.host, ...row })
      .onConflictDoUpdate({ target: [standings.portId, standings.instance], set: row });
  } else if (port.standings.has(instance)) {
    await tx.q.delete(standings).where(and(eq(standings.portId, port.id), eq(standings.instance, instance)));
  }

  if (notice?.kind === 'paused') await recordPause(tx, port, notice);
  if (notice?.kind === 'ended') {
    const ending: Ending = { reason: `automated-${notice.direction}`, by: automationAgent, filesWaited };
    await appendLog(tx, port.id, { code: 'backoff-ended', reason: ending.reason, by: ending.by });
    const isInBackoffElsewhere = [...port.standings].some(([name, other]) => name !== instance && other.backoff);
    if (!isInBackoffElsewhere) await closePeriod(tx, port.id, ending);
  }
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

/** After an automated success. An instance that left in backoff can never end its outage, and an open one mutes the next. */
export async function endOutageOfGone(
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

/**
 * A save or a manual success: every instance forgets the port's failures, and what was put off runs at once.
 * True if that ended a backoff.
 */
export async function forgetFailures(tx: Tx, port: StoredPort, ending: Ending): Promise<boolean> {
  await tx.q.delete(tx.t.standings).where(eq(tx.t.standings.portId, port.id));
  const { send, receive, nextReceive } = port.state.progress;
  const progress: AutomationState = {
    ...port.state.progress,
    send: { ...send, retryAt: null },
    receive: { ...receive, retryAt: null },
    nextReceive: nextReceive && receive.retryAt !== null ? { at: tx.now, isFollowUp: false } : nextReceive,
    loginRefused: null,
  };
  await updateState(tx, port.id, { epoch: port.state.epoch + 1, progress });
  tx.touch('ports', port.id);

  const isEnded =
    (await closePeriod(tx, port.id, ending)) || [...port.standings.values()].some(({ backoff }) => backoff);
  if (isEnded) {
    await appendLog(tx, port.id, { code: 'backoff-ended', reason: ending.reason, by: ending.by });
    await appendAudit(tx, ending.by, 'backoff-cleared', port.id, { reason: ending.reason });
  }
  return isEnded;
}
