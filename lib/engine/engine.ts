import { withoutQuery } from '@/db/store/errors';
import type { Store } from '@/db/store/store';
import { jumpWhileStopped, recordJump, watchClock } from './clock-watch';
import { Links } from './links';
import { Membership } from './membership';
import { Patience } from './patience';
import { Settling } from './receive/settling';
import { Scheduler } from './scheduler';
import type { Workshop } from './workshop';

export type EngineOptions = { store: Store; version: string; onFault(error: unknown): void };

/** The automation service. */
export type Engine = {
  /** Transfers in flight get the grace period. A run that this cuts short counts for nothing. */
  stop(graceMs: number): Promise<void>;
  isStalled(): boolean;
  /** Resolves when nothing is running or due. */
  idle(): Promise<void>;
};

export async function startEngine({ store, version, onFault }: EngineOptions): Promise<Engine> {
  const patience = new Patience();
  const membership = new Membership(store, patience, version);
  const workshop: Workshop = {
    store,
    patience,
    links: new Links(store),
    settling: new Settling(),
    runId: () => membership.runId,
    onFault: (error) => onFault(withoutQuery(error)),
  };
  const scheduler = new Scheduler(workshop);
  const jumpMs = await jumpWhileStopped(workshop);
  await membership.join(() => scheduler.stopTurns(0), workshop.onFault);
  if (jumpMs !== null) await recordJump(workshop, jumpMs);
  const unsubscribe = store.subscribe((change) => scheduler.notice(change));
  const stopWatching = watchClock(workshop, () => scheduler.planAfterJump());
  scheduler.planAll();

  async function stop(graceMs: number): Promise<void> {
    unsubscribe();
    stopWatching();
    const giveUp = setTimeout(() => patience.exhaust(), graceMs);
    await scheduler.stop(graceMs);
    clearTimeout(giveUp);
    patience.exhaust();
    workshop.links.closeAll();
    await membership.leave().catch(workshop.onFault);
  }

  let stopping: Promise<void> | undefined;
  return {
    stop: (graceMs) => (stopping ??= stop(graceMs)),
    isStalled: () => patience.isStalled,
    idle: () => scheduler.idle(),
  };
}
