import type { Cause } from '@/lib/model/cause';
import type { Automation } from '@/lib/model/port';
import { isPartnerFull, isRefusal, isTrouble } from './causes';
import { loseAttempt } from './ladder';
import type { Verdict } from './verdict';

// Whose fault a failed send is: the file's, or the port's.

/** After this many refusals, a file no longer holds up later files of its name. */
export const refusalsBeforeOvertaking = 3;

/** A file as it was before this try. */
type TriedFile = {
  id: string;
  name: string;
  size: number;
  attempts: number;
  isSuspect: boolean;
  /** The size of the largest file that has gone since this one last failed, or -1. */
  largestSentSince: number;
};

export type FailedTry = {
  file: TriedFile;
  cause: Cause;
  /** A file that began after this one went after this one had failed, and `clearsPartner` holds for it. */
  isPassed: boolean;
};

export type SendTally<Try extends FailedTry = FailedTry> = {
  went: number;
  /** The size of the largest file that went, or -1. */
  largestSent: number;
  /** Files that wait for the partner to collect. They have not failed. */
  namesTaken: number;
  failures: Try[];
  connectionFault: Cause | null;
  /** A file went within the retry interval before the cycle, and no other has failed since. */
  followsDelivery: boolean;
};

/** Whether sending a file of this size shows that the partner could have taken the one that failed. */
export function clearsPartner(sentSize: number, { file, cause }: FailedTry): boolean {
  return sentSize >= (isPartnerFull(cause) ? file.size : 0);
}

/** The failures that are neither a known suspect's nor followed by a delivery. */
export function unexplainedFailures<Try extends FailedTry>({ failures }: SendTally<Try>): Try[] {
  return failures.filter(({ file, isPassed }) => !file.isSuspect && !isPassed);
}

/** Evidence from before a failure counts only for a file that fails alone. Several at once look like an outage. */
function blamelessFailures<Try extends FailedTry>(tally: SendTally<Try>): Try[] {
  const unexplained = unexplainedFailures(tally);
  const [only] = unexplained;
  if (!only || unexplained.length > 1 || tally.connectionFault) return unexplained;
  const wasRefusedAfterDelivery = isRefusal(only.cause) && (tally.went > 0 || tally.followsDelivery);
  return wasRefusedAfterDelivery || clearsPartner(only.file.largestSentSince, only) ? [] : unexplained;
}

/** Null when nothing was tried, which is no cycle. */
export function sendVerdict(tally: SendTally): Verdict | null {
  const { went, failures, connectionFault } = tally;
  if (went > 0) return { result: failures.length > 0 || connectionFault ? 'partial' : 'success' };
  if (connectionFault) return { result: 'failed', fault: { cause: connectionFault, isConnectionFault: true } };
  const ofPort =
    blamelessFailures(tally)[0] ??
    failures.find((failure) => isTrouble(failure.cause) && !clearsPartner(failure.file.largestSentSince, failure));
  if (ofPort) return { result: 'failed', fault: { cause: ofPort.cause, isConnectionFault: false } };
  return failures.length > 0 ? { result: 'only-suspects' } : null;
}

/** `retryAt` is null for a file that is out of attempts. */
export type Penalty = { isSuspect: boolean; attempts: number; retryAt: number | null };

/** What each failure costs its file, after an automated cycle that did not count as failed. */
export function penaltiesOf<Try extends FailedTry>(
  tally: SendTally<Try>,
  automation: Automation,
  now: number,
): [Try, Penalty][] {
  const blameless = new Set(blamelessFailures(tally));
  return tally.failures.map((failure) => {
    const { attempts, largestSentSince } = failure.file;
    const isSuspect = !blameless.has(failure);
    const isDiskToBlame =
      isPartnerFull(failure.cause) && !clearsPartner(Math.max(tally.largestSent, largestSentSince), failure);
    if (isSuspect && !isDiskToBlame) return [failure, { isSuspect, ...loseAttempt(attempts, automation, now) }];
    // It loses nothing, but trying it again at once would only repeat the failure.
    return [failure, { isSuspect, attempts, retryAt: now + automation.retryIntervalSeconds * 1000 }];
  });
}
