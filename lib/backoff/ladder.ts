import type { BackoffPolicy } from '@/lib/model/settings';

const longestFileWaitSeconds = 12 * 3600;
const longestRetryAfterSeconds = 3600;

/** The length of a backoff's `nth` pause, counted from 1. */
export function pauseSeconds(policy: Pick<BackoffPolicy, 'stepSeconds' | 'maxSeconds'>, nth: number): number {
  return Math.min(policy.stepSeconds * nth, policy.maxSeconds);
}

/** How long a direction waits after a cycle that failed or stopped early. */
export function retrySeconds(retryIntervalSeconds: number, retryAfterSeconds = 0): number {
  return Math.max(retryIntervalSeconds, Math.min(retryAfterSeconds, longestRetryAfterSeconds));
}

/** How long a suspect file waits once it has lost this many attempts. */
function suspectWaitSeconds(retryIntervalSeconds: number, attemptsLost: number): number {
  return Math.min(retryIntervalSeconds * 2 ** (attemptsLost - 1), longestFileWaitSeconds);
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
