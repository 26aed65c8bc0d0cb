import { setImmediate as nextTurn } from 'node:timers/promises';
import { clearAbandonedHold } from '@/db/backup/hold';
import { hourMs } from '@/db/ports/counters';
import { sweepAbandonedUploads } from '@/db/retention/abandoned-uploads';
import { candidatesAfter, dayMs, type Expiry, expiriesOf, removeExpired } from '@/db/retention/expiries';
import { readGrace } from '@/db/retention/grace';
import { sweepOrphans } from '@/db/retention/orphans';
import { expirePortContents } from '@/db/retention/port-contents';
import { cutoffFor, lookAtClock, type Timeline } from '@/db/retention/skipped-time';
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
  /** The clock's time less the elapsed time, at the last look. */
  let clockSetting = -Infinity;

  /** Ages count only the time that was seen to pass, so that a clock set years ahead makes nothing expire. */
  async function readTimeline(): Promise<Timeline> {
    const { clock } = store;
    const timeline = await store.write((tx) => lookAtClock(tx, Math.round(clock.elapsedMs() + clockSetting)));
    clockSetting = timeline.now - clock.elapsedMs();
    return timeline;
  }

  async function pass(signal: AbortSignal): Promise<number> {
    const timeline = await readTimeline();
    const { now } = timeline;
    if (isStarting) {
      isStarting = false;
      return now + firstPassAfterMs;
    }
    const saved = (await store.settings()).retention;
    const retention = (await readGrace(store.read, saved, timeline))?.retention ?? saved;
    const periods = JSON.stringify(retention);
    if (periods !== lap.periods || Math.abs(now - lap.at) >= dayMs) {
      reached.clear();
      await sweepOrphans(store, cutoffFor(timeline, dayMs), signal);
      lap = { at: now, periods };
    }
    for (const expiry of expiriesOf(store.read, retention, timeline)) {
      reached.set(expiry.name, await expire(store, expiry, reached.get(expiry.name) ?? 0, signal));
    }
    await expirePortContents(store, timeline, signal);
    await sweepAbandonedUploads(store, cutoffFor(timeline, hourMs));
    await clearAbandonedHold(store.dataDir);
    await giveSpaceBack(store, signal);
    return now + hourMs;
  }

  return startRoutine(options, { pass, wakesOn: ({ topics }) => topics.includes('settings') });
}
