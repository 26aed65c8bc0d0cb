import { readFact, writeFact } from '@/db/facts';
import type { DiskSpace } from '@/db/payloads/disk';
import { appendLog } from '@/db/records/append';
import { type Routine, type RoutineOptions, startRoutine } from '@/db/routine';
import type { Tx } from '@/db/store/connection';
import { giveSpaceBack } from './retention';

const checkEveryMs = 5000;

/** The stored fact makes it one line for each change, across restarts and instances. */
async function recordSpace(tx: Tx, { freeBytes, isLow }: DiskSpace): Promise<void> {
  if (((await readFact(tx, 'disk-low')) ?? false) === isLow) return;
  await writeFact(tx, 'disk-low', isLow || null);
  await appendLog(tx, null, isLow ? { code: 'disk-low', freeBytes } : { code: 'disk-recovered' });
  tx.touch('system');
}

/** Tells the log and open pages when the disk is nearly full, and when it has room again. */
export function startDiskWatch(options: RoutineOptions): Routine {
  const { store } = options;
  let wasLow: boolean | undefined;

  async function pass(signal: AbortSignal): Promise<number> {
    const space = await store.disk.space();
    if (space.isLow !== wasLow) await store.write((tx) => recordSpace(tx, space));
    wasLow = space.isLow;
    // What an operator deletes to make room must count now, not at the next hour.
    if (space.isLow) await giveSpaceBack(store, signal);
    return store.clock.now() + checkEveryMs;
  }

  return startRoutine(options, { pass, wakesOn: ({ topics }) => topics.includes('settings') });
}
