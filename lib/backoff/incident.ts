import type { Direction } from '@/lib/model/port';
import type { Cycle } from './cycle';
import { pausedUntil, type Standing } from './standing';
import type { CycleResult } from './verdict';

// An incident follows the partner, where backoff follows our own tries. Nothing here changes backoff.

export const reminderMs = 30 * 60_000;

/** Room for a slow cycle, a restart or a Retry-After between two failures of one outage. */
const slackMs = 3_600_000;

type PastCycle = { result: CycleResult; startedAt: number; endedAt: number };

/** When the failures that led up to `now` began. `cycles` are of one direction, newest first. */
export function firstFailureAt(cycles: PastCycle[], retryIntervalSeconds: number, now: number): number {
  const longestGapMs = retryIntervalSeconds * 1000 + slackMs;
  let since = now;
  for (const [index, { result, startedAt, endedAt }] of cycles.entries()) {
    // A port with nothing to send can keep a failure from weeks ago in its count.
    if (result !== 'failed' || (index > 0 && since - endedAt > longestGapMs)) break;
    since = Math.min(since, startedAt);
  }
  return since;
}

/** When the first of the instances will try the port again, or `now` if one of them does not skip it. */
export function skippedUntil(standings: Map<string, Standing>, instances: string[], now: number): number {
  return Math.min(...instances.map((name) => pausedUntil(standings.get(name), now) ?? now));
}

function showsPartnerWorks(cycle: Cycle): boolean {
  if (cycle.verdict?.result === 'failed' || cycle.portFault) return cycle.succeeded > 0;
  if (cycle.direction === 'receive') return cycle.verdict !== null;
  return cycle.succeeded > 0 || cycle.tally.namesTaken > 0;
}

/**
 * The directions that still fail after a run. A working download cannot hide failing sends. But a direction with no
 * work left can never show that it works, so a success of the other counts for it.
 */
export function stillFailing(
  before: Direction[],
  cycles: Cycle[],
  isAutomated: boolean,
  hasWork: Record<Direction, boolean>,
): Direction[] {
  const failing = new Set(before);
  for (const cycle of cycles) {
    if (showsPartnerWorks(cycle)) failing.delete(cycle.direction);
    else if (isAutomated && cycle.verdict?.result === 'failed') failing.add(cycle.direction);
  }
  return [...failing].filter((direction) => hasWork[direction] || !cycles.some(showsPartnerWorks));
}
