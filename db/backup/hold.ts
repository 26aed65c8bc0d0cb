import { existsSync } from 'node:fs';
import { chown, mkdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { heldFolderName } from '../payloads/disk';

/** Null if a backup has it. The system frees it the moment its process dies. */
function takeLock(path: string): Database.Database | null {
  const lock = new Database(path, { timeout: 0 });
  try {
    return lock.exec('pragma journal_mode = memory; begin exclusive');
  } catch (error) {
    lock.close();
    if (error instanceof Database.SqliteError && error.code.startsWith('SQLITE_BUSY')) return null;
    throw error;
  }
}

/**
 * While `work` runs, the server moves the payload files that it deletes to the folder that `work` is given. Null if
 * another backup is under way.
 */
export async function whileHoldingPayloads<Value>(
  dataDir: string,
  work: (heldDir: string) => Promise<Value>,
): Promise<Value | null> {
  const lockPath = join(dataDir, 'backup.lock');
  const heldDir = join(dataDir, heldFolderName);
  const lock = takeLock(lockPath);
  if (!lock) return null;
  try {
    await mkdir(heldDir, { recursive: true, mode: 0o700 });
    // A backup by root must leave nothing that the server's own user cannot write to.
    const { uid, gid } = await stat(dataDir);
    if (process.getuid?.() === 0) for (const path of [lockPath, heldDir]) await chown(path, uid, gid);
    return await work(heldDir);
  } finally {
    await rm(heldDir, { recursive: true, force: true, maxRetries: 5 }).finally(() => lock.close());
  }
}

/** A backup that was killed leaves its folder behind, and deleted files would gather there for ever. */
export async function clearAbandonedHold(dataDir: string): Promise<void> {
  if (existsSync(join(dataDir, heldFolderName))) await whileHoldingPayloads(dataDir, async () => {});
}
