import { constants } from 'node:fs';
import { copyFile, mkdir, open, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import Database from 'better-sqlite3';
import { syncDirectory } from '@/lib/disk/sync-directory';
import { payloadPath } from '../payloads/shard';
import { sqliteFileName } from '../store/sqlite';
import { keyFileName } from '../store/vault';

/** `missing` counts the payload files that were already lost from the data directory. */
export type Copied = { payloads: number; missing: number };

const copiesAtOnce = 4;

async function flushAsPrivate(path: string): Promise<void> {
  const file = await open(path, 'r+');
  await Promise.all([file.chmod(0o600), file.sync()]).finally(() => file.close());
}

/** From the first of the sources that has it. False if none does. */
async function copyFrom(sources: string[], target: string): Promise<boolean> {
  for (const source of sources) {
    try {
      await copyFile(source, target, constants.COPYFILE_FICLONE);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') continue;
      throw error;
    }
    await flushAsPrivate(target);
    return true;
  }
  return false;
}

/** One read transaction, so it is the database of one moment, and no writer waits for it. */
async function snapshot(dataDir: string, target: string): Promise<void> {
  await writeFile(target, '', { mode: 0o600, flag: 'wx' });
  const source = new Database(join(dataDir, sqliteFileName), { readonly: true });
  try {
    source.prepare('vacuum into ?').run(target);
  } finally {
    source.close();
  }
  await flushAsPrivate(target);
}

function payloadNames(databasePath: string): string[] {
  const database = new Database(databasePath, { readonly: true });
  try {
    return database.prepare('select disk_name from payloads where disk_name is not null').pluck().all() as string[];
  } finally {
    database.close();
  }
}

/** Copies a SQLite data directory into an empty one. The database takes its name last, so a copy that has it is whole. */
export async function copyDataDirectory(dataDir: string, heldDir: string, targetDir: string): Promise<Copied> {
  const unfinished = join(targetDir, `${sqliteFileName}.unfinished`);
  await snapshot(dataDir, unfinished);
  const names = payloadNames(unfinished);
  const copied: Copied = { payloads: 0, missing: 0 };
  const folders = new Set<string>();

  async function copyPayloads(): Promise<void> {
    for (let name = names.pop(); name; name = names.pop()) {
      const target = payloadPath(targetDir, name);
      await mkdir(dirname(target), { recursive: true, mode: 0o700 });
      folders.add(dirname(target)).add(dirname(dirname(target)));
      copied[(await copyFrom([payloadPath(dataDir, name), join(heldDir, name)], target)) ? 'payloads' : 'missing']++;
    }
  }

  // All have ended before a failure is passed on, so that nothing writes to a copy that is being cleared away.
  for (const result of await Promise.allSettled(Array.from({ length: copiesAtOnce }, copyPayloads))) {
    if (result.status === 'rejected') throw result.reason;
  }
  await copyFile(join(dataDir, keyFileName), join(targetDir, keyFileName));
  await flushAsPrivate(join(targetDir, keyFileName));
  for (const folder of folders) await syncDirectory(folder);
  await rename(unfinished, join(targetDir, sqliteFileName));
  await syncDirectory(targetDir);
  return copied;
}
