import { and, eq, inArray } from 'drizzle-orm';
import { Problem } from '@/lib/model/problem';
import { readFact, writeFact } from '../facts';
import { appendLog } from '../records/append';
import type { Db, Tx } from '../store/connection';

/** The last time that this data was found to be a copy. No file moves until it is released. */
export type Restore = { detectedAt: number; unsentFiles: number; releasedAt: number | null };

/** The fact that holds `Driver.identity` as it was when the data was last opened. */
export const identityKey = 'database-identity';

export function lastRestore(db: Db): Promise<Restore | undefined> {
  return readFact<Restore>(db, 'restore');
}

export async function unreleasedRestore(db: Db): Promise<Restore | null> {
  const restore = await lastRestore(db);
  return restore?.releasedAt === null ? restore : null;
}

export async function refuseWhileUnreleased(db: Db): Promise<void> {
  if (await unreleasedRestore(db)) throw new Problem('conflict', 'restore-not-released');
}

export async function saveRestore(tx: Tx, restore: Restore): Promise<void> {
  await writeFact(tx, 'restore', restore);
  // The engine plans every port again on `settings`.
  for (const topic of ['settings', 'system', 'ports', 'files'] as const) tx.touch(topic);
}

/** The original may have delivered any file that waits here, and any Error file after a re-queue. */
export async function markAsRestored(tx: Tx): Promise<Restore> {
  const { files, portStates } = tx.t;
  await tx.q
    .update(files)
    .set({ mayHaveLanded: true })
    .where(and(inArray(files.status, ['unsent', 'error']), eq(files.direction, 'send')));
  const counts = await tx.q.select({ unsent: portStates.unsent }).from(portStates);
  const unsentFiles = counts.reduce((sum, { unsent }) => sum + unsent, 0);
  const restore = { detectedAt: tx.now, unsentFiles, releasedAt: null };
  await saveRestore(tx, restore);
  await appendLog(tx, null, { code: 'restore-detected', count: unsentFiles });
  return restore;
}

/** Data that was last opened in another database, or another file, is a copy. */
export async function detectRestore(tx: Tx, identity: string): Promise<void> {
  const last = await readFact<string>(tx, identityKey);
  if (last === identity) return;
  await writeFact(tx, identityKey, identity);
  if (last !== undefined) await markAsRestored(tx);
}
