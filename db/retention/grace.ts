import { keepsLonger, type Retention } from '@/lib/model/settings';
import { readFact, writeFact } from '../facts';
import type { Db, Tx } from '../store/connection';
import { dayMs } from './expiries';
import { cutoffFor, type Timeline, timelineAt } from './skipped-time';

/** The periods that were saved until `at`, when one of them was lowered. */
type Lowering = { at: number; from: Retention };

const factKey = 'retention lowerings';

/** A lowered period waits this long before it removes anything, so that a mistake can be undone. */
export const graceMs = dayMs;

async function loweringsSince(db: Db, cutoff: number): Promise<Lowering[]> {
  return ((await readFact<Lowering[]>(db, factKey)) ?? []).filter(({ at }) => at > cutoff);
}

export async function noteIfLowered(tx: Tx, from: Retention, to: Retention): Promise<void> {
  if (!keepsLonger(from, to)) return;
  const earlier = await loweringsSince(tx, cutoffFor(await timelineAt(tx, tx.now), graceMs));
  await writeFact(tx, factKey, [...earlier, { at: tx.now, from }]);
}

/** The longer periods that still apply in place of the saved ones, and when the first of those ends. */
export async function readGrace(
  db: Db,
  saved: Retention,
  timeline: Timeline,
): Promise<{ retention: Retention; until: number } | null> {
  const cutoff = cutoffFor(timeline, graceMs);
  const lowerings = (await loweringsSince(db, cutoff)).filter(({ from }) => keepsLonger(from, saved));
  const [first] = lowerings;
  if (!first) return null;
  const longest = (key: keyof Retention): number => Math.max(saved[key], ...lowerings.map(({ from }) => from[key]));
  return {
    retention: { contentDays: longest('contentDays'), recordDays: longest('recordDays') },
    until: timeline.now + first.at - cutoff,
  };
}
