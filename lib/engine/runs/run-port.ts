import { unreleasedRestore } from '@/db/backup/restore';
import { readSettings } from '@/db/facts';
import { liveInstances } from '@/db/instances';
import { loadPort, requirePort, type StoredPort } from '@/db/ports/load';
import { releaseDirection } from '@/db/ports/ownership';
import { updateState } from '@/db/ports/state';
import { appendLog } from '@/db/records/append';
import { type ManualRun, updateRun } from '@/db/runs';
import type { Db, Tx } from '@/db/store/connection';
import type { EarlyReason } from '@/lib/backoff/standing';
import type { Direction } from '@/lib/model/port';
import type { EngineContext } from '../context';
import { type PlanContext, planFor, resumption, sendDuringReceive, type Work } from '../scheduling/plan';
import { type Conclusion, runAutomated } from './automated';
import { runManual } from './manual';
import { PortLease, PortLost } from './port-lease';

/** Why the scheduler starts a run. `receiver` is the lease of the receive that is under way. */
export type Trigger = { kind: 'due' | 'early' } | { kind: 'during-receive'; receiver: PortLease };

type Claim = { port: StoredPort; directions: Direction[]; run?: ManualRun; early?: EarlyReason };

/** Null while this run is not one of the live instances, or the data is a restored copy that awaits release. */
export async function readPlanContext(db: Db, runId: string, now: number): Promise<PlanContext | null> {
  const live = await liveInstances(db);
  const instance = live.find((other) => other.runId === runId)?.name;
  if (instance === undefined || (await unreleasedRestore(db))) return null;
  return {
    instance,
    liveInstances: live.map(({ name }) => name),
    globalPolicy: (await readSettings(db)).backoffPolicy,
    now,
  };
}

function workFor(port: StoredPort, planContext: PlanContext, runId: string, trigger: Trigger): Work | null {
  if (trigger.kind === 'during-receive') {
    const isOurs = port.state.ownerRunId === runId;
    return isOurs ? sendDuringReceive(port, planContext, trigger.receiver.allowedSends) : null;
  }
  const plan = planFor(port, planContext);
  if (plan.kind === 'check') return trigger.kind === 'early' ? resumption(port, planContext.now, 'check') : null;
  return plan.kind === 'wait' ? null : plan;
}

/** Plans again under the write lock, so that of all the instances only one gets the work, and only once. */
async function claim(tx: Tx, portId: string, runId: string, trigger: Trigger): Promise<Claim | null> {
  const [port, planContext] = [await loadPort(tx, portId), await readPlanContext(tx, runId, tx.now)];
  const work = port && planContext && workFor(port, planContext, runId, trigger);
  if (!port || !work) return null;

  const run = work.kind === 'manual' ? await updateRun(tx, work.runSeq, { state: 'running' }) : undefined;
  const directions: Direction[] =
    work.kind === 'automated' ? work.directions : [run?.kind === 'send' ? 'send' : 'receive'];
  const running = trigger.kind === 'during-receive' ? 'both' : (directions[0] ?? null);
  await updateState(tx, portId, { ownerRunId: runId, running });
  tx.touch('ports', portId);
  return { port, directions, run, early: work.kind === 'automated' ? work.early : undefined };
}

/** A fault of our own blames no port, and must not leave it owned or a manual run waiting. */
function afterFault(error: unknown, run: ManualRun | undefined): Conclusion {
  return async (tx, port) => {
    await appendLog(tx, port.id, {
      code: 'engine-fault',
      detail: error instanceof Error ? error.message : String(error),
    });
    if (run) await updateRun(tx, run.seq, { state: 'done', cause: { code: 'internal' } });
  };
}

/** Claims the port if it still has work for this instance, does the work, and frees it. */
export async function runPort(
  context: EngineContext,
  portId: string,
  trigger: Trigger,
  onBegun: (lease: PortLease) => void,
): Promise<void> {
  const { store, storeRetry } = context;
  const runId = context.runId();
  const claimed = await storeRetry.run(() => store.write((tx) => claim(tx, portId, runId, trigger)));
  if (!claimed) return;
  const { port, directions, run, early } = claimed;
  const receiver = trigger.kind === 'during-receive' ? trigger.receiver : null;
  const lease = new PortLease(context, port, runId, run !== undefined, directions[0] ?? 'send', receiver);
  onBegun(lease);

  const finish = (conclude: Conclusion): Promise<void> =>
    lease.write(async (tx) => {
      const current = await requirePort(tx, portId);
      await conclude(tx, current);
      await releaseDirection(tx, current.state, lease.direction);
    });

  try {
    await finish(await (run ? runManual(lease, run) : runAutomated(lease, directions, early)));
  } catch (error) {
    if (error instanceof PortLost) return;
    await finish(afterFault(error, run));
    throw error;
  }
}
