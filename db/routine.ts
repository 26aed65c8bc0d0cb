import type { Change } from '@/lib/model/change';
import { reportUnlessTransient } from './store/errors';
import type { Store } from './store/store';

export type RoutineOptions = { store: Store; onFault(error: unknown): void };

export type Routine = {
  /** Runs another pass, after the one under way if there is one. */
  wake(): void;
  /** Resolves when no pass is under way. */
  idle(): Promise<void>;
  stop(): Promise<void>;
};

type Work = {
  wakesOn(change: Change): boolean;
  /** Answers with when to run again, or null to wait for a change. The signal is aborted on stopping. */
  pass(signal: AbortSignal): Promise<number | null>;
};

const afterFaultMs = 15_000;
/** A timer cannot be set for much over 24 days. This also bounds how late a pass is after the clock has jumped. */
const longestSleepMs = 3_600_000;

/** Background work: one pass at a time, the first at once, and asleep until its time comes or a change wakes it. */
export function startRoutine({ store, onFault }: RoutineOptions, { wakesOn, pass }: Work): Routine {
  const stopping = new AbortController();
  let running: Promise<void> | null = null;
  let isWanted = false;
  let cancelSleep = (): void => {};

  function afterFault(thrown: unknown): number {
    reportUnlessTransient(thrown, onFault);
    return store.clock.now() + afterFaultMs;
  }

  async function run(): Promise<void> {
    let dueAt: number | null;
    do {
      isWanted = false;
      dueAt = await pass(stopping.signal).catch(afterFault);
    } while (isWanted && !stopping.signal.aborted);
    running = null;
    if (dueAt === null || stopping.signal.aborted) return;
    cancelSleep = store.clock.after(Math.min(Math.max(0, dueAt - store.clock.now()), longestSleepMs), wake);
  }

  function wake(): void {
    if (stopping.signal.aborted) return;
    cancelSleep();
    isWanted = true;
    running ??= run();
  }

  async function idle(): Promise<void> {
    while (running) await running;
  }

  const unsubscribe = store.subscribe((change) => wakesOn(change) && wake());
  wake();
  return {
    wake,
    idle,
    stop() {
      stopping.abort();
      unsubscribe();
      cancelSleep();
      return idle();
    },
  };
}
