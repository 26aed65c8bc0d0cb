import type { Cause } from '@/lib/model/cause';
import { type Direction, directions, type Hold, isHeld } from '@/lib/model/port';
import { afterHold, earliest, nextRunShown } from './next-run';
import type { Backoff, Standing } from './standing';
import type { PortFacts } from './state';

type Trouble = { direction: Direction; cause: Cause | null; nextRunAt: number | null };

/** What a port's state comes down to. Every badge, filter and metric shows this. */
export type Condition =
  | { kind: 'held'; until: number; isInBackoff: boolean }
  /** In backoff. `instances` is how many of them skip the port, which may be none. */
  | ({ kind: 'paused'; instances: number } & Trouble)
  | ({ kind: 'failing'; failures: number } & Trouble)
  /** `incomplete`: an import left settings blank, so it does not run. */
  | { kind: 'incomplete' | 'running' | 'idle' };

/** A hold takes precedence over backoff, and backoff over failing. Null for a healthy port. */
export function setbackOf(hold: Hold | null, standings: Standing[], now: number): 'held' | 'paused' | 'failing' | null {
  if (isHeld(hold, now)) return 'held';
  if (standings.some(({ backoff }) => backoff)) return 'paused';
  return directions.some((direction) => streakOf(standings, direction) > 0) ? 'failing' : null;
}

/** Failed cycles in a row that count towards the next pause, on the instance with the most. */
export function streakOf(standings: Standing[], direction: Direction): number {
  return Math.max(0, ...standings.map(({ streaks }) => streaks[direction]));
}

export function isRunning({ state: { running } }: PortFacts, direction: Direction): boolean {
  return running === direction || running === 'both';
}

/** The coarser `status.state`, in which a failing or incomplete port is running or idle. */
export function stateOf(port: PortFacts, { kind }: Condition): Exclude<Condition['kind'], 'failing' | 'incomplete'> {
  return kind === 'failing' || kind === 'incomplete' ? activityOf(port) : kind;
}

function activityOf({ state }: PortFacts): 'running' | 'idle' {
  return state.running ? 'running' : 'idle';
}

/** A manual run that has failed since the last automated one has the newer cause. */
export function latestCause(
  progress: PortFacts['state']['progress'],
  direction: Direction,
  automated: Cause | null,
): Cause | null {
  const { manualRun } = progress[direction];
  return manualRun?.result === 'failed' ? manualRun.cause : automated;
}

function inBackoff(port: PortFacts, backoffs: Backoff[], liveInstances: string[], now: number): Condition {
  const resumeAt = earliest(backoffs.map((backoff) => backoff.resumeAt));
  const { direction, cause } = backoffs.find((backoff) => backoff.resumeAt === resumeAt) as Backoff;
  const skipping = [...port.standings].filter(([, { backoff }]) => backoff?.resumeAt).map(([instance]) => instance);
  const runners = skipping.length > 0 ? skipping : liveInstances;
  const nextRunAt =
    earliest(directions.map((each) => nextRunShown(port, each, runners, now))) ??
    (resumeAt && afterHold(port.hold, resumeAt));
  return {
    kind: 'paused',
    instances: skipping.length,
    direction,
    cause: latestCause(port.state.progress, direction, cause),
    nextRunAt,
  };
}

export function conditionOf(port: PortFacts, liveInstances: string[], now: number): Condition {
  const standings = [...port.standings.values()];
  const backoffs = standings.flatMap(({ backoff }) => backoff ?? []);
  switch (setbackOf(port.hold, standings, now)) {
    case 'held':
      return { kind: 'held', until: afterHold(port.hold, now), isInBackoff: backoffs.length > 0 };
    case 'paused':
      return inBackoff(port, backoffs, liveInstances, now);
    case 'failing': {
      const direction = streakOf(standings, 'receive') > streakOf(standings, 'send') ? 'receive' : 'send';
      return {
        kind: 'failing',
        failures: streakOf(standings, direction),
        direction,
        cause: latestCause(port.state.progress, direction, port.state.progress[direction].lastCause),
        nextRunAt: nextRunShown(port, direction, liveInstances, now),
      };
    }
    case null:
      return { kind: port.missingSettings ? 'incomplete' : activityOf(port) };
  }
}
