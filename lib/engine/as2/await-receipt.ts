import { findMessage, type MessageRow, updateMessage } from '@/db/as2/messages';
import { findFile } from '@/db/files/lookup';
import type { DueFile } from '@/db/queue/due';
import { endAsError, endOvertaken, markMayHaveLanded, markNameTaken } from '@/db/queue/outcomes';
import type { Tx } from '@/db/store/connection';
import type { Outcome } from '../send/ledger';

// The outcomes of a file whose receipt is asynchronous. It can come at any moment, so each looks again as it commits.

const isUnsent = async (tx: Tx, { id }: DueFile): Promise<boolean> => (await findFile(tx, id))?.status === 'unsent';

/** An outcome that is not recorded if a receipt has delivered the file meanwhile. */
export function unlessAnswered(file: DueFile, outcome: Outcome): Outcome {
  return { ...outcome, inCommit: async (tx) => (await isUnsent(tx, file)) && ((await outcome.inCommit?.(tx)) ?? true) };
}

type Awaited = MessageRow & { mdnDueAt: number };

function whileAwaited(
  file: DueFile,
  key: string,
  isSuccess: boolean,
  write: (tx: Tx, message: Awaited) => Promise<void>,
): Outcome {
  return unlessAnswered(file, {
    kind: 'awaits-receipt',
    isSuccess,
    async inCommit(tx) {
      const message = await findMessage(tx, key);
      if (message?.mdnDueAt) await write(tx, message as Awaited);
      return true;
    },
  });
}

function waitUntil(tx: Tx, { seq }: DueFile, retryAt: number): Promise<void> {
  return markNameTaken(tx, { seq, cause: { code: 'receipt-awaited' }, retryAt, blockedSince: null });
}

/** The partner has just accepted the message. */
export function awaitReceipt(
  file: DueFile,
  key: string,
  { timeoutMs, isSuccess, wasRepeated }: { timeoutMs: number; isSuccess: boolean; wasRepeated?: boolean },
): Outcome {
  return whileAwaited(file, key, isSuccess, async (tx, { seq, portId, sends }) => {
    const mdnDueAt = tx.now + timeoutMs;
    await updateMessage(tx, seq, { sends: sends + 1, mdnDueAt });
    await waitUntil(tx, file, mdnDueAt);
    if (sends > 0 || wasRepeated) await markMayHaveLanded(tx, { seq: file.seq, mayHaveLanded: true });
    if (file.earlierUnsent) await endOvertaken(tx, portId, file);
  });
}

/** A save or a manual send has come to the file before its receipt is overdue. */
export function keepWaiting(file: DueFile, key: string): Outcome {
  return whileAwaited(file, key, false, (tx, { mdnDueAt }) => waitUntil(tx, file, mdnDueAt));
}

export function giveUp(file: DueFile, key: string): Outcome {
  return whileAwaited(file, key, false, async (tx, { portId }) => {
    await markMayHaveLanded(tx, { seq: file.seq, mayHaveLanded: true });
    await endAsError(tx, portId, [{ seq: file.seq, cause: { code: 'receipt-overdue' } }]);
  });
}
