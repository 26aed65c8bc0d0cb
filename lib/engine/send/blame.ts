import type { StoredPort } from '@/db/ports/load';
import { setBlockedSince } from '@/db/queue/blockages';
import { endAsError, markSentSince, markWaiting, noteDelivery } from '@/db/queue/outcomes';
import type { Tx } from '@/db/store/connection';
import { penaltiesOf } from '@/lib/backoff/blame';
import type { DispatchTally } from '../runs/report';

/** Stores which failed files have seen another go since, for the next time that they fail. */
export async function recordEvidence(
  tx: Tx,
  portId: string,
  { went, largestSent, failures }: DispatchTally,
): Promise<void> {
  if (went === 0) return;
  await noteDelivery(tx, portId, largestSent);
  for (const { file, isPassed } of failures)
    await markSentSince(tx, { seq: file.seq, largestSentSince: isPassed ? largestSent : -1 });
}

/** Stores what its failures cost the files, after an automated cycle that did not count as failed. */
export async function blameFiles(tx: Tx, port: StoredPort, tally: DispatchTally): Promise<void> {
  const outOfAttempts = [];
  for (const [{ file, cause }, penalty] of penaltiesOf(tally, port.options.automation, tx.now)) {
    await markWaiting(tx, { seq: file.seq, ...penalty });
    if (penalty.retryAt === null) outOfAttempts.push({ seq: file.seq, cause });
  }
  await endAsError(tx, port.id, outOfAttempts);
  await setBlockedSince(tx, tally.newlyBlockedSeqs, tx.now);
  if (tally.failures.length > 0) tx.touch('files', port.id);
}
