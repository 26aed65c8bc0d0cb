import type { Cause } from '@/lib/model/cause';
import { suspectWaitSeconds } from './ladder';
import type { Fault } from './standing';

/** How a cycle counts. `only-suspects` leaves the port's count as it was, and is shown as partial. */
export type Verdict = { result: 'success' | 'partial' | 'only-suspects' } | { result: 'failed'; fault: Fault };

export type FailedTry = {
  /** Its place among the files that the cycle started. */ order: number;
  wasSuspect: boolean;
  cause: Cause;
};

export type SendTally<Try extends FailedTry = FailedTry> = {
  went: number;
  /** The highest `order` of a file that went. */
  lastWentOrder: number;
  failures: Try[];
  connectionFault: Cause | null;
};

/** Null when nothing was tried, which is no cycle. */
export function sendVerdict({ went, failures, connectionFault }: SendTally): Verdict | null {
  if (went > 0) return { result: failures.length > 0 || connectionFault ? 'partial' : 'success' };
  if (connectionFault) return { result: 'failed', fault: { cause: connectionFault, isConnectionFault: true } };
  const blameless = failures.find((failure) => !failure.wasSuspect);
  if (blameless) return { result: 'failed', fault: { cause: blameless.cause, isConnectionFault: false } };
  return failures.length > 0 ? { result: 'only-suspects' } : null;
}

/** A file is to blame only when the partner showed, in the same cycle, that it takes other files. */
export function isSuspect(failure: FailedTry, { went, lastWentOrder, failures, connectionFault }: SendTally): boolean {
  const failedAlone = failures.length === 1 && !connectionFault;
  return failure.wasSuspect || (went > 0 && (failure.order < lastWentOrder || failedAlone));
}

/** What a suspect file's failed try costs it. `retryAt` is null when it is out of attempts. */
export function loseAttempt(
  attemptsLost: number,
  { maxAttempts, retryIntervalSeconds }: { maxAttempts: number; retryIntervalSeconds: number },
  now: number,
): { attempts: number; retryAt: number | null } {
  const attempts = attemptsLost + 1;
  const isOut = maxAttempts > 0 && attempts >= maxAttempts;
  return { attempts, retryAt: isOut ? null : now + suspectWaitSeconds(retryIntervalSeconds, attempts) * 1000 };
}
