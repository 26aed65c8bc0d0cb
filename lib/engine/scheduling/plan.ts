import type { StoredPort } from '@/db/ports/load';
import { nextDeadlineRun } from '@/lib/backoff/deadline-runs';
import { earliest, isDueOnResuming, nextEarlyRunAt, nextRunAt } from '@/lib/backoff/next-run';
import { type EarlyReason, pausedUntil } from '@/lib/backoff/standing';
import { policyOf } from '@/lib/backoff/state';
import { type Direction, directions, isHeld } from '@/lib/model/port';
import type { BackoffPolicy } from '@/lib/model/settings';

// The backoff rules say when a port runs. This says which instance runs it, and what comes first.

/** What one instance knows when it plans. */
export type PlanContext = {
  instance: string;
  /** By name. */
  liveInstances: string[];
  globalPolicy: BackoffPolicy;
  now: number;
};

export type Work =
  { kind: 'manual'; runSeq: number } | { kind: 'automated'; directions: Direction[]; early?: EarlyReason };

/** `wait` with no time lasts until the port changes. `check` asks whether a paused port may resume early. */
type Plan = Work | { kind: 'check' } | { kind: 'wait'; until: number | null };

/** The live instances, in the order in which this port prefers them. The first differs by port, to spread the work. */
function rotationOf(port: StoredPort, { liveInstances }: PlanContext): string[] {
  const head = port.seq % liveInstances.length;
  return [...liveInstances.slice(head), ...liveInstances.slice(0, head)];
}

/** Where it was asked for, unless the port is paused there and not everywhere. */
function manualRunner(port: StoredPort, askedAt: string, planContext: PlanContext): string | undefined {
  const candidates = [
    ...planContext.liveInstances.filter((name) => name === askedAt),
    ...rotationOf(port, planContext),
  ];
  return candidates.find((name) => !pausedUntil(port.standings.get(name), planContext.now)) ?? candidates[0];
}

/** An instance whose pause has ended comes first, so that it can recover. */
function automatedRunner(port: StoredPort, planContext: PlanContext): string | undefined {
  const free = rotationOf(port, planContext).filter((name) => !pausedUntil(port.standings.get(name), planContext.now));
  const backoffOn = (name: string) => port.standings.get(name)?.backoff;
  return free.find((name) => backoffOn(name)?.resumeAt) ?? free.find(backoffOn) ?? free[0];
}

/** The work of a port whose pause has ended, or is being cut short. It may be none. */
export function resumption(port: StoredPort, now: number, early?: EarlyReason): Work {
  return {
    kind: 'automated',
    early,
    directions: directions.filter((direction) => isDueOnResuming(port, direction, now)),
  };
}

/** What this instance should do about a port. Every instance plans by the same rules, so one of them runs it. */
export function planFor(port: StoredPort, planContext: PlanContext, lastCheckAt = 0): Plan {
  const { instance, now } = planContext;
  // Not even a manual run that was asked for before an import left settings blank.
  if (port.missingSettings) return { kind: 'wait', until: null };
  if (port.state.ownerRunId) return { kind: 'wait', until: null };
  // The end of any instance's pause can change who runs the port.
  const pauseEnds = [...port.standings.values()].map((standing) => pausedUntil(standing, now));
  const wait = (...times: (number | null)[]): Plan => ({ kind: 'wait', until: earliest([...times, ...pauseEnds]) });

  if (port.nextRun) {
    return manualRunner(port, port.nextRun.instance, planContext) === instance
      ? { kind: 'manual', runSeq: port.nextRun.seq }
      : wait();
  }
  if (isHeld(port.hold, now)) return wait(port.hold.until);

  const standing = port.standings.get(instance);
  const backoff = standing?.backoff;
  if (backoff && pausedUntil(standing, now)) {
    const forDeadline = nextDeadlineRun(port, planContext.liveInstances, now);
    const deadlineRunAt = forDeadline?.instance === instance ? forDeadline.at : null;
    if (deadlineRunAt === now) return resumption(port, now, 'deadline');
    const policy = policyOf(port, planContext.globalPolicy);
    const earlyAt = nextEarlyRunAt(backoff, policy);
    if (earlyAt === null) return wait(deadlineRunAt);
    const checkAt = Math.max(earlyAt, lastCheckAt + policy.checkSeconds * 1000);
    return checkAt <= now ? { kind: 'check' } : wait(checkAt, deadlineRunAt);
  }
  if (automatedRunner(port, planContext) !== instance) return wait();
  if (backoff?.resumeAt) return resumption(port, now);

  const runAt = (direction: Direction): number | null => nextRunAt(port, direction, [instance], now);
  // When both are due they take turns, so that a steady flow one way cannot starve the other.
  const lastRunAt = (direction: Direction): number => port.state.progress[direction].lastRunAt ?? 0;
  const [next] = directions.filter((direction) => runAt(direction) === now).sort((a, b) => lastRunAt(a) - lastRunAt(b));
  return next ? { kind: 'automated', directions: [next] } : wait(...directions.map(runAt));
}

/** The send that should start while this instance is receiving for the port, if any. */
export function sendDuringReceive(
  port: StoredPort,
  { instance, now }: PlanContext,
  allowed: 'none' | 'manual' | 'all',
): Work | null {
  if (port.state.running !== 'receive' || allowed === 'none' || port.missingSettings) return null;
  if (port.nextSendRun) return { kind: 'manual', runSeq: port.nextSendRun.seq };
  const isDue = allowed === 'all' && nextRunAt(port, 'send', [instance], now) === now;
  return isDue ? { kind: 'automated', directions: ['send'] } : null;
}
