import { withoutQuery } from '@/db/store/errors';
import type { Store } from '@/db/store/store';
import { Membership } from './cluster/membership';
import { SessionPool } from './connections/session-pool';
import type { EngineContext } from './context';
import { SourceMemories } from './receive/source-memory';
import { jumpWhileStopped, recordJump, watchClock } from './scheduling/clock-watch';
import { Scheduler } from './scheduling/scheduler';
import { StoreRetry } from './store-retry';

export type EngineOptions = { store: Store; version: string; publicUrl?(): string; onFault(error: unknown): void };

/** The automation service. */
export type Engine = {
  /** Transfers in flight get the grace period. A run that this cuts short counts for nothing. */
  stop(graceMs: number): Promise<void>;
  isStalled(): boolean;
  /** Resolves when nothing is running or due. */
  idle(): Promise<void>;
};

export async function startEngine({ store, version, publicUrl, onFault }: EngineOptions): Promise<Engine> {
  const storeRetry = new StoreRetry();
  const membership = new Membership(store, storeRetry, version);
  const context: EngineContext = {
    store,
    storeRetry,
    sessions: new SessionPool(store),
    publicUrl,
    sources: new SourceMemories(store.disk),
    runId: () => membership.runId,
    onFault: (error) => onFault(withoutQuery(error)),
  };
  const scheduler = new Scheduler(context);
  const jumpMs = await jumpWhileStopped(context);
  await membership.join(() => scheduler.stopRuns(0), context.onFault);
  if (jumpMs !== null) await recordJump(context, jumpMs);
  const unsubscribe = store.subscribe((change) => scheduler.notice(change));
  const stopWatching = watchClock(context, () => scheduler.planAfterJump());
  scheduler.planAll();

  async function stop(graceMs: number): Promise<void> {
    unsubscribe();
    stopWatching();
    const giveUp = setTimeout(() => storeRetry.giveUp(), graceMs);
    await scheduler.stop(graceMs);
    clearTimeout(giveUp);
    storeRetry.giveUp();
    context.sessions.closeAll();
    await membership.leave().catch(context.onFault);
  }

  let stopping: Promise<void> | undefined;
  return {
    stop: (graceMs) => (stopping ??= stop(graceMs)),
    isStalled: () => storeRetry.isStalled,
    idle: () => scheduler.idle(),
  };
}
