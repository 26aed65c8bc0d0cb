import type { StoredPort } from '@/db/ports/load';
import { endAsError, markWaiting } from '@/db/queue/outcomes';
import type { Tx } from '@/db/store/connection';
import { isSuspect, loseAttempt, type SendTally } from '@/lib/backoff/verdict';
import type { FailedSend } from '../runs/report';

/** What its failures cost the files, after an automated cycle that did not count as failed. */
export async function blameFiles(tx: Tx, port: StoredPort, tally: SendTally<FailedSend>): Promise<void> {
  const { automation } = port.options;
  const outOfAttempts = [];
  for (const failure of tally.failures) {
    const { seq, attempts } = failure.file;
    if (isSuspect(failure, tally)) {
      const cost = loseAttempt(attempts, automation, tx.now);
      await markWaiting(tx, { seq, isSuspect: true, ...cost });
      if (cost.retryAt === null) outOfAttempts.push({ seq, cause: failure.cause });
    } else {
      // It loses nothing, but trying it again at once would only repeat the failure.
      await markWaiting(tx, {
        seq,
        isSuspect: false,
        attempts,
        retryAt: tx.now + automation.retryIntervalSeconds * 1000,
      });
    }
  }
  await endAsError(tx, port.id, outOfAttempts);
  if (tally.failures.length > 0) tx.touch('files', port.id);
}
