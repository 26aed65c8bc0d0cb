import { setImmediate as nextTurn } from 'node:timers/promises';
import { nextFullBlock, sumNextBlock } from '@/db/reports/transfers';
import { type Routine, type RoutineOptions, startRoutine } from '@/db/routine';
import type { Store } from '@/db/store/store';

/** Changes are looked at together, so that a busy port does not pay for a look at each commit. */
const lookAfterMs = 1000;

export async function sumTransfers(store: Store, signal?: AbortSignal): Promise<void> {
  while (!signal?.aborted && (await nextFullBlock(store.read)) !== null) {
    await store.write(sumNextBlock);
    await nextTurn();
  }
}

/** Keeps the reports' running totals close to the end of the transaction log. Reports are right without it, but slow. */
export function startSummingTransfers(options: RoutineOptions): Routine {
  const { store } = options;
  let lookedAt = -Infinity;

  return startRoutine(options, {
    async pass(signal) {
      lookedAt = store.clock.elapsedMs();
      await sumTransfers(store, signal);
      return null;
    },
    wakesOn: ({ topics }) => topics.includes('files') && store.clock.elapsedMs() - lookedAt >= lookAfterMs,
  });
}
