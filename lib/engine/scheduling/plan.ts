import type { StoredPort } from '@/db/ports/load';
import { mayResumeEarly, nextEarlyRunAt } from '@/lib/backoff/judge';
import { pausedUntil } from '@/lib/backoff/standing';
import { type Direction, directions, isHeld } from '@/lib/model/port';
import type { BackoffPolicy } from '@/lib/model/settings';

/** What one instance knows when it plans. */
export type PlanContext = {
  instance: string;
  /** By name. */
  liveInstances: string[];
  globalPolicy: BackoffPolicy;
  now: number;
};

export type Work = { kind: 'manual'; runSeq: number } | { kind: 'automated'; directions: Direction[] };

/** `wait` with no time lasts until the port changes. `check` asks whether a paused port may resume early. */
export type Plan = Work | { kind: 'check' } | { kind: 'wait'; until: number | null };

export type DueTimes = Record<Direction, number | null>;

export function policyOf(port: Pick<StoredPort, 'options'>, globalPolicy: BackoffPolicy): BackoffPolicy {
  return { ...globalPolicy, ...port.options.backoffPolicy };
}

/** When each direction has work, pauses and holds aside. The end of a pause overrides the retry interval. */
export function dueTimes(
  { options: { automation }, state, canSend, canReceive, missingSettings }: StoredPort,
  isResuming = false,
): DueTimes {
  if (missingSettings) return { send: null, receive: null };
  const { send, receive, nextReceive, loginRefused } = state.progress;
  const restEnd = (retryAt: number | null): number | null => (isResuming && retryAt !== null ? 0 : retryAt);
  const due: DueTimes = {
    send:
      canSend && automation.send !== 'off' && state.sendDueAt !== null
        ? Math.max(state.sendDueAt, restEnd(send.retryAt) ?? 0)
        : null,
    receive: canReceive && nextReceive ? (restEnd(receive.retryAt) ?? nextReceive.at) : null,
  };
  // With nothing left to run, the refused direction could never log in again, and would hold up the other for good.
  if (loginRefused && due[loginRefused] !== null)
    return { send: null, receive: null, [loginRefused]: due[loginRefused] };
  return due;
}

export function earliest(times: (number | null)[]): number | null {
  const known = times.filter((time) => time !== null);
  return known.length > 0 ? Math.min(...known) : null;
}

/** The live instances, in the order in which this port prefers them. Ports take turns at the head, and so spread. */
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

function dueBy(due: DueTimes, now: number): Direction[] {
  return directions.filter((direction) => (due[direction] ?? Infinity) <= now);
}

/** The work of a port whose pause has ended, or is being cut short. It may be none. */
export function resumption(port: StoredPort, now: number): Work {
  return { kind: 'automated', directions: dueBy(dueTimes(port, true), now) };
}

/** What this instance should do about a port. Every instance plans by the same rules, so one of them runs it. */
export function planFor(port: StoredPort, planContext: PlanContext, lastCheckAt = 0): Plan {
  const { instance, now } = planContext;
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
    const policy = policyOf(port, planContext.globalPolicy);
    if (!mayResumeEarly(backoff, policy)) return wait();
    const checkAt = Math.max(nextEarlyRunAt(backoff, policy), lastCheckAt + policy.checkSeconds * 1000);
    return checkAt <= now ? { kind: 'check' } : wait(checkAt);
  }
  if (automatedRunner(port, planContext) !== instance) return wait();
  if (backoff?.resumeAt) return resumption(port, now);

  const due = dueTimes(port);
  // When both are due they take turns, so that a steady flow one way cannot starve the other.
  const lastRunAt = (direction: Direction): number => port.state.progress[direction].lastRunAt ?? 0;
  const [next] = dueBy(due, now).sort((a, b) => lastRunAt(a) - lastRunAt(b));
  return next ? { kind: 'automated', directions: [next] } : wait(due.send, due.receive);
}
