import { oldestUnsentSeqs } from '@/db/files/due';
import type { StoredPort } from '@/db/ports/load';
import type { Tx } from '@/db/store/connection';
import { limits } from '@/lib/model/limits';

/** Null is every Unsent file. When none is due, one goes ahead of its time, since only a file can end the backoff. */
export async function filesToRetry(tx: Tx, { id, options }: StoredPort): Promise<number[] | null> {
  if (options.automation.send !== 'scheduled') return null;
  const due = await oldestUnsentSeqs(tx, id, limits.chosenFiles, tx.now);
  return due.length > 0 ? due : oldestUnsentSeqs(tx, id, 1);
}
