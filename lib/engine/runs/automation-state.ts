import type { AutomationState } from '@/db/schema/ports';
import { restSeconds } from '@/lib/backoff/ladder';
import type { Verdict } from '@/lib/backoff/verdict';
import type { Automation } from '@/lib/model/port';
import { nextRunAfter } from '@/lib/model/schedule';
import { earliest } from '../scheduling/plan';
import { hasLoggedIn, type Report, wasRefusedLogin } from './report';

const diskFullRetryMs = 5000;

export function shownResult({ result }: Verdict): 'success' | 'partial' | 'failed' {
  return result === 'only-suspects' ? 'partial' : result;
}

function nextReceive(
  progress: AutomationState,
  report: Report & { direction: 'receive' },
  automation: Automation,
  now: number,
): AutomationState['nextReceive'] {
  if (!automation.receiveSchedule) return null;
  const scheduledAt = nextRunAfter(automation.receiveSchedule, now, progress.anchors.receive);
  const comeBackAt = earliest([progress.nextReceive?.isFollowUp ? null : report.settlesAt, report.retryAt]) ?? Infinity;
  return { at: Math.min(scheduledAt, comeBackAt), isFollowUp: comeBackAt < scheduledAt };
}

/** What automation remembers after an automated cycle that counts. */
export function progressAfter(
  before: AutomationState,
  report: Report,
  automation: Automation,
  now: number,
): AutomationState {
  const { direction, verdict, cause, stoppedEarly } = report;
  const progress = { ...before };
  if (verdict) {
    const mustRest = verdict.result === 'failed' || stoppedEarly;
    const retryAt = mustRest
      ? now + restSeconds(automation.retryIntervalSeconds, cause?.retryAfterSeconds) * 1000
      : null;
    progress[direction] = { lastResult: shownResult(verdict), lastRunAt: now, lastCause: cause, retryAt };
  }
  if (direction === 'receive') {
    if (report.isDiskFull) progress.receive = { ...progress.receive, retryAt: now + diskFullRetryMs };
    else progress.nextReceive = nextReceive(before, report, automation, now);
  }
  if (wasRefusedLogin(report)) progress.loginRefused = direction;
  else if (hasLoggedIn(report)) progress.loginRefused = null;
  return progress;
}
