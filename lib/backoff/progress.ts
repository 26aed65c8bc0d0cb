import { type Automation, directions } from '@/lib/model/port';
import { nextRunAfter } from '@/lib/model/schedule';
import { unexplainedFailures } from './blame';
import { type Cycle, hasLoggedIn, wasRefusedLogin } from './cycle';
import { retrySeconds } from './ladder';
import { earliest } from './next-run';
import type { AutomationState } from './state';
import { shownResult } from './verdict';

// The parts of `advance` that change what the whole cluster remembers.

const diskFullRetryMs = 5000;

function nextReceiveAfter(
  { anchors, nextReceive }: AutomationState,
  cycle: Cycle & { direction: 'receive' },
  { receiveSchedule }: Automation,
  now: number,
): AutomationState['nextReceive'] {
  if (!receiveSchedule) return null;
  const scheduledAt = nextRunAfter(receiveSchedule, now, anchors.receive);
  const comeBackAt = earliest([nextReceive?.isFollowUp ? null : cycle.settlesAt, cycle.retryAt]) ?? Infinity;
  return { at: Math.min(scheduledAt, comeBackAt), isFollowUp: comeBackAt < scheduledAt };
}

/** What any cycle, automated or manual, shows about the partner. */
function withEvidence(before: AutomationState, cycle: Cycle, now: number): AutomationState {
  const progress = { ...before, loginRefused: hasLoggedIn(cycle) ? null : before.loginRefused };
  if (cycle.direction === 'receive' || !cycle.verdict) return progress;
  const { went, failures, connectionFault } = cycle.tally;
  if (connectionFault || unexplainedFailures(cycle.tally).length > 0) progress.lastDeliveryAt = undefined;
  else if (went > 0) progress.lastDeliveryAt = now;
  const isAlone = cycle.verdict.result === 'failed' && failures.length === 1 && !connectionFault;
  const file = isAlone ? failures[0]?.file : undefined;
  return { ...progress, loneFile: file && { id: file.id, name: file.name } };
}

export function followsDelivery({ lastDeliveryAt }: AutomationState, automation: Automation, now: number): boolean {
  return lastDeliveryAt !== undefined && now - lastDeliveryAt <= automation.retryIntervalSeconds * 1000;
}

export function afterAutomatedCycle(
  before: AutomationState,
  cycle: Cycle,
  automation: Automation,
  now: number,
): AutomationState {
  const { direction, verdict, cause, stoppedEarly } = cycle;
  const progress = withEvidence(before, cycle, now);
  if (verdict) {
    const mustWait = verdict.result === 'failed' || stoppedEarly;
    const waitMs = retrySeconds(automation.retryIntervalSeconds, cause?.retryAfterSeconds) * 1000;
    const retryAt = mustWait ? now + waitMs : null;
    progress[direction] = { lastResult: shownResult(verdict), lastRunAt: now, lastCause: cause, retryAt };
  }
  if (direction === 'receive') {
    if (cycle.isDiskFull) progress.receive = { ...progress.receive, retryAt: now + diskFullRetryMs };
    else progress.nextReceive = nextReceiveAfter(before, cycle, automation, now);
  }
  if (wasRefusedLogin(cycle)) progress.loginRefused = direction;
  return progress;
}

export function afterManualCycle(before: AutomationState, cycle: Cycle, now: number): AutomationState {
  const { direction, verdict, cause } = cycle;
  const progress = withEvidence(before, cycle, now);
  if (verdict)
    progress[direction] = { ...before[direction], manualRun: { result: shownResult(verdict), at: now, cause } };
  return progress;
}

/** A port without a receive schedule stays without one. */
export function withReceiveDue(progress: AutomationState, now: number): AutomationState {
  return { ...progress, nextReceive: progress.nextReceive && { at: now, isFollowUp: false } };
}

/** What failures had put off runs at once. */
export function withoutWaits(before: AutomationState, now: number): AutomationState {
  const { send, receive } = before;
  return {
    ...(receive.retryAt === null ? before : withReceiveDue(before, now)),
    send: { ...send, retryAt: null },
    receive: { ...receive, retryAt: null },
    loginRefused: null,
    loneFile: undefined,
  };
}

export function withShiftedWaits(before: AutomationState, byMs: number): AutomationState {
  const progress = structuredClone(before);
  for (const direction of directions) progress[direction].retryAt &&= progress[direction].retryAt + byMs;
  if (progress.nextReceive) progress.nextReceive.at += byMs;
  progress.lastDeliveryAt &&= progress.lastDeliveryAt + byMs;
  return progress;
}
