import { existsSync } from 'node:fs';
import { chmod, mkdir, readdir, realpath, rm } from 'node:fs/promises';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { type Copied, copyDataDirectory } from '@/db/backup/copy';
import { whileHoldingPayloads } from '@/db/backup/hold';
import { StartError } from '@/db/store/errors';
import { sqliteFileName } from '@/db/store/sqlite';
import { keyFileName } from '@/db/store/vault';
import type { StoreFlags } from './options';

function postgresAdvice(dataDir: string): string {
  return [
    'This command backs up SQLite only, and has copied nothing.',
    'On PostgreSQL, first dump the database with pg_dump --format=custom,',
    `then copy payloads/ and ${keyFileName} from ${dataDir}.`,
    'Keep them together: without the key, the dump cannot be served.',
  ].join(' ');
}

/** Where the path leads through any links, though its last parts may not exist yet. */
async function realPathOf(path: string): Promise<string> {
  return existsSync(path) ? realpath(path) : join(await realPathOf(dirname(path)), basename(path));
}

async function prepareTarget(targetDir: string, dataDir: string): Promise<void> {
  if (`${await realPathOf(targetDir)}${sep}`.startsWith(`${await realpath(dataDir)}${sep}`)) {
    throw new StartError(
      `${targetDir} is inside the data directory. Choose a folder outside it, best on another disk.`,
    );
  }
  await mkdir(targetDir, { recursive: true, mode: 0o700 }).catch((error: NodeJS.ErrnoException) => {
    throw new StartError(`Cannot make the folder ${targetDir}: ${error.message}`);
  });
  if ((await readdir(targetDir)).length > 0)
    throw new StartError(`${targetDir} is not empty. Choose a new or empty folder.`);
  await chmod(targetDir, 0o700);
}

async function copyOrClear(dataDir: string, heldDir: string, targetDir: string): Promise<Copied> {
  await prepareTarget(targetDir, dataDir);
  try {
    return await copyDataDirectory(dataDir, heldDir, targetDir);
  } catch (error) {
    for (const name of await readdir(targetDir)) await rm(join(targetDir, name), { recursive: true, force: true });
    throw new StartError(`The backup failed, and ${targetDir} is left empty: ${(error as Error).message}`);
  }
}

export async function backup(dir: string, flags: StoreFlags): Promise<void> {
  const dataDir = resolve(flags.dataDir);
  const targetDir = resolve(dir);
  if (flags.databaseUrl) throw new StartError(postgresAdvice(dataDir));
  if (!existsSync(join(dataDir, sqliteFileName))) {
    throw new StartError(`There is no Breakwater database in ${dataDir}. Check --data-dir, or give --database-url.`);
  }
  if (!existsSync(join(dataDir, keyFileName))) {
    throw new StartError(`The encryption key ${join(dataDir, keyFileName)} is missing, so a copy could not be served.`);
  }

  const copied = await whileHoldingPayloads(dataDir, (heldDir) => copyOrClear(dataDir, heldDir, targetDir));
  if (!copied) throw new StartError(`Another backup of ${dataDir} is under way.`);
  console.log(`Wrote a backup to ${targetDir}, with the database and large files (${copied.payloads}).`);
  console.log(`It holds the encryption key (${keyFileName}), and so every partner’s password. Keep it private.`);
  console.log(`To serve from it: breakwater serve --data-dir ${targetDir}`);
  console.log('It then moves no file until an admin releases it.');
  if (copied.missing > 0) {
    throw new StartError(
      `Large files that were already missing from ${dataDir} are not in the backup: ${copied.missing}.`,
    );
  }
}
