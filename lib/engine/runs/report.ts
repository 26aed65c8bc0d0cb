import type { DueFile } from '@/db/queue/due';
import type { FailedTry, SendTally } from '@/lib/backoff/blame';
import type { Cycle } from '@/lib/backoff/cycle';
import type { Cause } from '@/lib/model/cause';

export type FailedSend = FailedTry & { file: DueFile };

export type DispatchTally = SendTally<FailedSend> & {
  /** Why the first file that has not failed did not go: its name is taken, or it is behind another. */
  waitCause: Cause | null;
  /** The files that were found waiting behind another for the first time. */
  newlyBlockedSeqs: number[];
};

/** What a cycle did. Its files are already recorded; what it means for the port is not. */
export type Report = Cycle<DispatchTally> & { startedAt: number; failed: number };
