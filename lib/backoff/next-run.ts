import { type Automation, type Direction, type Hold, isHeld } from '@/lib/model/port';
import { nextRunAfter, type Schedule } from '@/lib/model/schedule';
import type { BackoffPolicy } from '@/lib/model/settings';
import { needsPerson } from './causes';
import { retrySeconds } from './ladder';
import type { Backoff } from './standing';
import type { PortFacts } from './state';

export function earliest(times: (number | null)[]): number | null {
  const known = times.filter((time) => time !== null);
  return known.length > 0 ? Math.min(...known) : null;
}

/** What would happen at this time happens then, or when the hold that covers it ends. */
export function afterHold(hold: Hold | null, at: number): number {
  return isHeld(hold, at) ? hold.until : at;
}

/** When a file that is queued now may go. */
export function dueTimeOf({ send, sendSchedule }: Automation, now: number, anchor: number): number {
  return send === 'scheduled' && sendSchedule ? nextRunAfter(sendSchedule, now, anchor) : 0;
}

/** Whether automation runs this direction at all. A port with blank settings from an import does not run. */
export function isAutomated(port: PortFacts, direction: Direction): boolean {
  if (port.missingSettings) return false;
  if (direction === 'send') return port.canSend && port.options.automation.send !== 'off';
  return port.canReceive && port.state.progress.nextReceive !== null;
}

/** When a direction has work, with pauses, holds and logins aside. The end of a pause overrides the retry interval. */
function workDueAt(port: PortFacts, direction: Direction, isResuming: boolean): number | null {
  if (!isAutomated(port, direction)) return null;
  const { progress, sendDueAt } = port.state;
  const { retryAt } = progress[direction];
  const waitEnd = isResuming && retryAt !== null ? 0 : retryAt;
  if (direction === 'receive') return waitEnd ?? progress.nextReceive?.at ?? null;
  return sendDueAt === null ? null : Math.max(sendDueAt, waitEnd ?? 0);
}

/** After a refused login only that direction runs. One with no work left could never log in, so it holds up nothing. */
export function waitsForLogin(port: PortFacts, direction: Direction): boolean {
  const { loginRefused } = port.state.progress;
  if (loginRefused === null || loginRefused === direction) return false;
  return isAutomated(port, direction) && workDueAt(port, loginRefused, false) !== null;
}

/** Whether files go this way by the port's runs. Those that a partner brings come in during a pause or a hold too. */
export function movesByRuns(port: PortFacts, direction: Direction): boolean {
  return direction === 'send' ? port.canSend : port.canReceive;
}

/** From when a run that ends a pause, or cuts it short, would take in this direction. */
export function dueOnResumingAt(port: PortFacts, direction: Direction): number | null {
  return waitsForLogin(port, direction) ? null : workDueAt(port, direction, true);
}

/** Whether a run that ends a pause at this time, or cuts it short, takes in this direction. */
export function isDueOnResuming(port: PortFacts, direction: Direction, at: number): boolean {
  return (dueOnResumingAt(port, direction) ?? Infinity) <= at;
}

function nextRunOn(port: PortFacts, direction: Direction, instance: string, now: number): number | null {
  const dueAt = workDueAt(port, direction, false);
  if (dueAt === null || waitsForLogin(port, direction)) return null;
  const resumeAt = port.standings.get(instance)?.backoff?.resumeAt ?? null;
  const freeAt = afterHold(port.hold, Math.max(now, resumeAt ?? 0));
  if (resumeAt !== null && isDueOnResuming(port, direction, freeAt)) return freeAt;
  return afterHold(port.hold, Math.max(dueAt, freeAt));
}

/** When the first of these instances next runs a direction: `now` at the soonest, or null if nothing is planned. */
export function nextRunAt(port: PortFacts, direction: Direction, instances: string[], now: number): number | null {
  return earliest(instances.map((instance) => nextRunOn(port, direction, instance, now)));
}

/** `nextRunAt` for the operator. With an empty queue, Scheduled Send shows when a file that is queued now would go. */
export function nextRunShown(port: PortFacts, direction: Direction, instances: string[], now: number): number | null {
  const { state, options } = port;
  const sendDueAt = state.sendDueAt ?? (dueTimeOf(options.automation, now, state.progress.anchors.send) || null);
  return nextRunAt(
    direction === 'send' ? { ...port, state: { ...state, sendDueAt } } : port,
    direction,
    instances,
    now,
  );
}

/** A run, and those that a schedule has after it. The runs that a hold covers become one, at its end. */
export function runsFrom(
  firstAt: number,
  schedule: Schedule,
  anchor: number,
  hold: Hold | null,
  count: number,
): number[] {
  const runs: number[] = [];
  for (let at = firstAt; runs.length < count; at = nextRunAfter(schedule, at, anchor)) {
    at = afterHold(hold, at);
    runs.push(at);
  }
  return runs;
}

/** When a paused port may next be run ahead of its time, or null if it may not. */
export function nextEarlyRunAt({ earlyRun, cause }: Backoff, policy: BackoffPolicy): number | null {
  if (!policy.resumeEarly || needsPerson(cause)) return null;
  return earlyRun.lastAt + retrySeconds(policy.checkSeconds * 2 ** earlyRun.failed, cause.retryAfterSeconds) * 1000;
}
