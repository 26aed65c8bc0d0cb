import type { Cause } from './cause';
import type { BackoffEndReason } from './log-entry';
import type { Direction } from './port';

/** Something that operators are told of. It is stored in the commit that makes it true. */
export type AlertEvent =
  | {
      event: 'backoff.entered';
      instance: string;
      failures: number;
      resumeAt: number;
      cause: Cause;
      filesWaiting: number;
    }
  | { event: 'backoff.ended'; reason: BackoffEndReason; durationMs: number; filesWaited: number }
  | { event: 'login.refused'; direction: Direction; cause: Cause }
  | { event: 'files.error'; count: number; names: string[]; cause: Cause }
  | { event: 'files.blocked'; count: number; names: string[]; cause: Cause }
  | { event: 'limit.oldest-unsent'; since: number; limitSeconds: number; filesWaiting: number }
  | { event: 'limit.nothing-received'; since: number; limitSeconds: number };
