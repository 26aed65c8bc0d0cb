import type { DueFile } from '@/db/queue/due';
import type { FailedTry, SendTally, Verdict } from '@/lib/backoff/verdict';
import type { Cause } from '@/lib/model/cause';

export type FailedSend = FailedTry & { file: DueFile };

/** What a cycle did. Its files are already recorded; what it means for the port is not. */
export type Report = {
  startedAt: number;
  /** Null when there turned out to be no cycle. */
  verdict: Verdict | null;
  succeeded: number;
  failed: number;
  /** What ended the cycle, if not a file. It gets the cycle's one row in the transaction log. */
  portFault: Cause | null;
  /** The port's fault, or else the first file's. */
  cause: Cause | null;
  stoppedEarly: boolean;
} & (
  | { direction: 'send'; tally: SendTally<FailedSend>; hasLeftOneBehind: boolean }
  | {
      direction: 'receive';
      /** When a file that had not settled will have. */
      settlesAt: number | null;
      /** When a file that failed is due again. */
      retryAt: number | null;
      /** Our own disk has no room. No port is blamed for that. */
      isDiskFull: boolean;
    }
);

export function wasRefusedLogin({ portFault }: Report): boolean {
  return portFault?.code === 'login';
}

/** The partner let us in, whatever became of the files. */
export function hasLoggedIn(report: Report): boolean {
  return !wasRefusedLogin(report) && (report.succeeded > 0 || (report.verdict !== null && !report.portFault));
}
