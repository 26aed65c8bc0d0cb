import { and, eq } from 'drizzle-orm';
import { advance, type Notice, type PortEvent, type Transition } from '@/lib/backoff/advance';
import { isHealthy, type Standing } from '@/lib/backoff/standing';
import { policyOf } from '@/lib/backoff/state';
import { type Agent, automationAgent } from '@/lib/model/actor';
import { readSettings } from '../facts';
import { followPort } from '../incidents/track';
import { endFileWaits } from '../queue/timing';
import { appendAudit, appendLog, raiseAlert } from '../records/append';
import type { Tx } from '../store/connection';
import { regroup } from './backoff-groups';
import type { StoredPort } from './load';
import { addPauseToPeriod, closePeriod } from './periods';
import { updateState } from './state';

/** Who caused an event, and how many files were waiting just before it. */
type Occasion = { by?: Agent; filesWaited?: number };

/** Asks the rules what an event does to a port, and stores the answer. `port` is as this job loaded it. */
export async function applyEvent(tx: Tx, port: StoredPort, event: PortEvent, occasion: Occasion = {}): Promise<void> {
  const { state, standings, options } = port;
  const policy = { backoff: policyOf(port, (await readSettings(tx)).backoffPolicy), automation: options.automation };
  await storeTransition(tx, port, advance({ progress: state.progress, standings }, event, policy, tx.now), occasion);
}

/** With the log lines and alerts that go with it. */
export async function storeTransition(
  tx: Tx,
  port: StoredPort,
  { progress, standings, notices }: Transition,
  { by = automationAgent, filesWaited = port.state.unsent }: Occasion = {},
): Promise<void> {
  const isNewEpoch = notices.some(({ kind }) => kind === 'ended' || kind === 'reset');
  await updateState(tx, port.id, { progress, epoch: port.state.epoch + Number(isNewEpoch) });
  for (const [instance, standing] of standings) await storeStanding(tx, port, instance, standing);
  const all = new Map([...port.standings, ...standings]);
  await regroup(tx, port, all, progress);
  for (const notice of notices) await storeNotice(tx, port, notice, all, { by, filesWaited });
  if (notices.some(({ kind }) => kind === 'reset')) await followPort(tx, port, new Map());
  else if (notices.length > 0 || [...all.values()].some(({ backoff }) => backoff)) await followPort(tx, port, all);
  tx.touch('ports', port.id);
}

/** The ports that are failing or in backoff on any instance. */
export async function unhealthyPortIds({ q, t }: Tx): Promise<string[]> {
  return (await q.selectDistinct({ id: t.standings.portId }).from(t.standings)).map(({ id }) => id);
}

async function storeStanding(tx: Tx, port: StoredPort, instance: string, standing: Standing): Promise<void> {
  const { standings } = tx.t;
  if (!isHealthy(standing)) {
    const row = { standing, inBackoff: standing.backoff !== null };
    await tx.q
      .insert(standings)
      .values({ portId: port.id, instance, portSeq: port.seq, host: port.host, ...row })
      .onConflictDoUpdate({ target: [standings.portId, standings.instance], set: row });
  } else if (port.standings.has(instance)) {
    await tx.q.delete(standings).where(and(eq(standings.portId, port.id), eq(standings.instance, instance)));
  }
}

async function storeNotice(
  tx: Tx,
  port: StoredPort,
  notice: Notice,
  standings: Map<string, Standing>,
  occasion: Required<Occasion>,
): Promise<void> {
  const { by } = occasion;
  const instancesInBackoff = [...port.standings].filter(([, { backoff }]) => backoff).map(([instance]) => instance);
  switch (notice.kind) {
    case 'login-refused': {
      const { direction, cause } = notice;
      await appendLog(tx, port.id, { code: 'login-refused', direction, cause });
      return raiseAlert(tx, port.id, { event: 'login.refused', direction, cause });
    }
    case 'paused': {
      const { failures, resumeAt, cause } = notice.backoff;
      await appendLog(tx, port.id, { code: 'backoff-paused', failures, resumeAt, cause });
      return addPauseToPeriod(tx, port, notice.backoff, standings);
    }
    case 'ended': {
      const { reason } = notice;
      await appendLog(tx, port.id, { code: 'backoff-ended', reason, by });
      if (instancesInBackoff.every((name) => name === tx.instance))
        await closePeriod(tx, port.id, { reason, ...occasion });
      return;
    }
    case 'reset': {
      const { reason } = notice;
      await tx.q.delete(tx.t.standings).where(eq(tx.t.standings.portId, port.id));
      const wasInBackoff = (await closePeriod(tx, port.id, { reason, ...occasion })) || instancesInBackoff.length > 0;
      if (wasInBackoff || reason === 'saved') await endFileWaits(tx, port.id);
      if (!wasInBackoff) return;
      await appendLog(tx, port.id, { code: 'backoff-ended', reason, by });
      return appendAudit(tx, by, 'backoff-cleared', port.id, { reason });
    }
  }
}
