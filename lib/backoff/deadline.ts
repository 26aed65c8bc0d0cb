import type { DeadlineRisk, DeadlineState } from '@/lib/model/deadline';
import { type Direction, isHeld } from '@/lib/model/port';
import { afterHold, earliest, movesByRuns } from './next-run';
import { pausedUntil } from './standing';
import type { PortFacts } from './state';

/** One due time of a deadline, and how it stands. */
export type DueTime = {
  direction: Direction;
  atLeast: number;
  opensAt: number;
  warnAt: number;
  dueAt: number;
  closesAt: number;
  state: DeadlineState;
  risk: DeadlineRisk | null;
  isWarned: boolean;
  files: number;
  lastFileAt: number | null;
};

/** A matching file that came or went at `at`. */
export type Transfer = { at: number; queuedAt: number };

export type Situation = {
  port: PortFacts;
  liveInstances: string[];
  /** When the oldest matching file that is still Unsent was queued. */
  waitingSince: number | null;
  now: number;
};

export type Judgement = Pick<DueTime, 'state' | 'risk' | 'isWarned'> & {
  /** When time alone next changes it, or null if it is final. */
  checkAt: number | null;
  alerts: ('at-risk' | 'missed' | 'late')[];
};

/** A file that a working port is about to send puts nothing at risk in this time. */
const sendingMs = 30_000;

/** Transfers come oldest first. */
export function withTransfers<Due extends DueTime>(due: Due, transfers: Transfer[]): Due {
  let { files, lastFileAt } = due;
  for (const { at, queuedAt } of transfers) {
    if (at <= due.opensAt || at > due.closesAt) continue;
    const waitedAtDueTime = due.direction === 'send' && queuedAt <= due.dueAt && at >= due.dueAt;
    if (files < due.atLeast || waitedAtDueTime) lastFileAt = at;
    files = Math.min(files + 1, due.atLeast);
  }
  return { ...due, files, lastFileAt };
}

/** What keeps automation from the port until the due time has passed, if anything does. */
function obstacleOf({ direction, dueAt, risk }: DueTime, { port, liveInstances, now }: Situation): DeadlineRisk | null {
  if (!movesByRuns(port, direction)) return null;
  if (isHeld(port.hold, dueAt)) return 'hold';
  // Before the first instance has joined, no pause is known.
  if (liveInstances.length === 0) return risk === 'pause' ? risk : null;
  const freeAt = Math.min(...liveInstances.map((name) => pausedUntil(port.standings.get(name), now) ?? now));
  return afterHold(port.hold, freeAt) >= dueAt ? 'pause' : null;
}

function warningTimeOf(due: DueTime, { port, waitingSince, now }: Situation): number {
  const sendsAtOnce = port.options.automation.send === 'immediate' && port.standings.size === 0;
  if (waitingSince === null || !sendsAtOnce || isHeld(port.hold, now)) return due.warnAt;
  return Math.max(due.warnAt, waitingSince + sendingMs);
}

function beforeDueTime(due: DueTime, isComplete: boolean, situation: Situation): Judgement {
  const { isWarned, dueAt } = due;
  if (isComplete) return { state: 'met', risk: null, isWarned, checkAt: dueAt, alerts: [] };
  const warnAt = due.files < due.atLeast ? due.warnAt : warningTimeOf(due, situation);
  const risk = obstacleOf(due, situation) ?? (warnAt <= situation.now ? 'time' : null);
  if (!risk) return { state: 'waiting', risk, isWarned, checkAt: earliest([warnAt, dueAt]), alerts: [] };
  return { state: 'at-risk', risk, isWarned: true, checkAt: dueAt, alerts: isWarned ? [] : ['at-risk'] };
}

/** It goes by the files' own times, so the result is the same however long after the due time this is asked. */
function afterDueTime(due: DueTime, isComplete: boolean, now: number): Judgement {
  const final = { risk: null, isWarned: due.isWarned, checkAt: null };
  const missed = due.state === 'missed' ? [] : ['missed' as const];
  // A file can come in the very millisecond of the due time, either before the miss is recorded or after.
  const lateFrom = due.state === 'missed' ? due.dueAt : due.dueAt + 1;
  if (isComplete && (due.lastFileAt ?? 0) >= lateFrom) return { ...final, state: 'late', alerts: [...missed, 'late'] };
  if (isComplete && due.state !== 'missed') return { ...final, state: 'met', alerts: [] };
  // One that is complete here had a waiting file deleted, and no file can make it late any more.
  const isOpen = !isComplete && now < due.closesAt;
  return { ...final, state: 'missed', checkAt: isOpen ? due.closesAt : null, alerts: missed };
}

/** How a due time stands, once its transfers are counted. */
export function judgeDueTime(due: DueTime, situation: Situation): Judgement {
  const { waitingSince, now } = situation;
  const isComplete = due.files >= due.atLeast && (waitingSince === null || waitingSince > due.dueAt);
  // A miss stands, even if the clock is set back.
  const isAhead = now < due.dueAt && due.state !== 'missed';
  return isAhead ? beforeDueTime(due, isComplete, situation) : afterDueTime(due, isComplete, now);
}
