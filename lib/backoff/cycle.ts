import type { Cause } from '@/lib/model/cause';
import type { SendTally } from './blame';
import type { Verdict } from './verdict';

/** What the rules need to know of a cycle that has ended. */
export type Cycle<Tally extends SendTally = SendTally> = {
  /** Null when nothing was tried, which is no cycle. */
  verdict: Verdict | null;
  succeeded: number;
  /** What ended the cycle, if not a file. It gets the cycle's one row in the transaction log. */
  portFault: Cause | null;
  /** The port's fault, or else the first file's. */
  cause: Cause | null;
  stoppedEarly: boolean;
} & (
  | { direction: 'send'; tally: Tally }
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

export function wasRefusedLogin({ portFault }: Cycle): boolean {
  return portFault?.code === 'login';
}

/** The partner let us in, whatever became of the files. */
export function hasLoggedIn(cycle: Cycle): boolean {
  if (wasRefusedLogin(cycle)) return false;
  if (cycle.direction === 'send' && cycle.tally.namesTaken > 0) return true;
  return cycle.succeeded > 0 || (cycle.verdict !== null && !cycle.portFault);
}
