import type { Cause } from '@/lib/model/cause';
import type { Direction } from '@/lib/model/port';

export type Fault = { cause: Cause; isConnectionFault: boolean };

/** Why a port is run during a pause: a check of Resume early has passed, or a deadline is near. */
export type EarlyReason = 'check' | 'deadline';

export type Backoff = Fault & {
  since: number;
  /** The direction whose failures began it. */
  direction: Direction;
  /** The count shown: every failed cycle since the streak that began it. */
  failures: number;
  pauses: number;
  /** Null once the port is no longer skipped. */
  resumeAt: number | null;
  /** When the pause began or an early run last failed, and how many that followed a check have failed in this pause. */
  earlyRun: { lastAt: number; failed: number };
};

/** How one port stands on one instance. */
export type Standing = {
  /** Failed cycles in a row, towards the next pause. */
  streaks: Record<Direction, number>;
  backoff: Backoff | null;
};

export const healthy: Standing = { streaks: { send: 0, receive: 0 }, backoff: null };

export function isHealthy({ streaks, backoff }: Standing): boolean {
  return !backoff && streaks.send === 0 && streaks.receive === 0;
}

/** When the pause ends, if one is under way. */
export function pausedUntil(standing: Standing | undefined, now: number): number | null {
  const resumeAt = standing?.backoff?.resumeAt ?? null;
  return resumeAt !== null && resumeAt > now ? resumeAt : null;
}
