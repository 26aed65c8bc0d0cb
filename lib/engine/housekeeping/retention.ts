import { setImmediate as nextTurn } from 'node:timers/promises';
import { clearAbandonedHold } from '@/db/backup/hold';
import { hourMs } from '@/db/ports/counters';
import { candidatesAfter, dayMs, type Expiry, expiriesOf, removeExpired } from '@/db/retention/expiries';
import { sweepOrphans } from '@/db/retention/orphans';
import { type Routine, type RoutineOptions, startRoutine } from '@/db/routine';
import type { Store } from '@/db/store/store';

/** A start has better things to do first. */
const firstPassAfterMs = 5000;

/** Removes what has expired after `afterSeq`, up to the first row that is too young. Answers with where it got to. */
async function expire(store: Store, expiry: Expiry, afterSeq: number, signal: AbortSignal): Promise<number> {
  // A row from the future was written by a wrong clock, and must not hold up those behind it.
  const latest = store.clock.now() + dayMs;
  let seq = afterSeq;
  while (!signal.aborted) {
    const rows = await candidatesAfter(store.read, expiry, seq);
    const firstYoung = rows.findIndex(({ begunAt }) => begunAt >= expiry.cutoff && begunAt <= latest);
    const old = firstYoung < 0 ? rows : rows.slice(0, firstYoung);
    const expired = old.filter(({ isExpired }) => isExpired).map((row) => row.seq);
    if (expired.length > 0) await store.write((tx) => removeExpired(tx, store.disk, expiry, expired));
    seq = old.at(-1)?.seq ?? seq;
    if (firstYoung >= 0 || rows.length === 0) break;
    await nextTurn();
  }
  return seq;
}

export async function giveSpaceBack(store: Store, signal: AbortSignal): Promise<void> {
  while (!signal.aborted && store.shrink()) await nextTurn();
}

/**
 * Each hour it goes on from where it stopped. Once a day, and when the periods are changed, it starts from the oldest
 * row, for those that it had to pass over: files that were delivered or collected late.
 */
export function startRetention(options: RoutineOptions): Routine {
  const { store } = options;
  const reached = new Map<string, number>();
  let lap = { at: -Infinity, periods: '' };
  let isStarting = true;

  async function pass(signal: AbortSignal): Promise<number> {
    const now = store.clock.now();
    if (isStarting) {
      isStarting = false;
      return now + firstPassAfterMs;
    }
    const { retention } = await store.settings();
    const periods = JSON.stringify(retention);
    if (periods !== lap.periods || Math.abs(now - lap.at) >= dayMs) {
      reached.clear();
      await sweepOrphans(store, now - dayMs, signal);
      lap = { at: now, periods };
    }
    for (const expiry of expiriesOf(store.read, retention, now)) {
      reached.set(expiry.name, await expire(store, expiry, reached.get(expiry.name) ?? 0, signal));
    }
    await clearAbandonedHold(store.dataDir);
    await giveSpaceBack(store, signal);
    return now + hourMs;
  }

  return startRoutine(options, { pass, wakesOn: ({ topics }) => topics.includes('settings') });
}
