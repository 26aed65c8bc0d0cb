import { existsSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { getTableName } from 'drizzle-orm';
import { syncDirectory } from '@/lib/disk/sync-directory';
import { identityKey } from '../backup/restore';
import { copyTable } from './copy-table';
import { markAsUsingPostgres } from './directory-owner';
import type { Driver } from './driver';
import { StartError } from './errors';
import { migrate } from './migrate';
import { openPostgres } from './postgres';
import { lockDirectory, sqliteFileName } from './sqlite';
import { openStore } from './store';

export const movedFileName = `${sqliteFileName}.moved`;

/** Rows by table. They were the same on both sides. */
export type Moved = Map<string, number>;

async function countIn(target: Driver, table: string): Promise<number> {
  return Number((await target.execute(`select count(*) from "${table}"`))[0]?.[0]);
}

/** One transaction, the tables' creation included. */
async function copyAll(source: Database.Database, target: Driver): Promise<Moved> {
  const tables = Object.values(target.writer.t).map((table) => getTableName(table));
  await target.begin();
  // Counting a large SQLite table can take longer than a writer may otherwise idle.
  await target.execute('set local idle_in_transaction_session_timeout = 0');
  await migrate(target);
  for (const table of tables) {
    if ((await target.execute(`select 1 from "${table}" limit 1`)).length > 0)
      throw new StartError('The PostgreSQL database already holds a Breakwater installation. Give an empty one.');
  }
  const moved: Moved = new Map();
  for (const table of tables) {
    await copyTable(source, target, table);
    const expected = source.prepare(`select count(*) from "${table}"`).pluck().get();
    const found = await countIn(target, table);
    if (found !== expected)
      throw new StartError(`Nothing was moved: ${table} has ${expected} rows, and its copy had ${found}.`);
    moved.set(table, found);
  }
  // A move is no restore: the original cannot be served afterwards.
  await target.execute('delete from facts where key = $1', [identityKey]);
  await target.commit(null);
  return moved;
}

async function copyDatabase(sqlitePath: string, databaseUrl: string): Promise<Moved> {
  const target = await openPostgres(databaseUrl);
  const source = new Database(sqlitePath);
  try {
    // Empties the WAL, since only the main file is kept, and locks out other commands, whose writes would not be copied.
    source.exec('pragma wal_checkpoint(truncate); begin immediate');
    return await copyAll(source, target);
  } finally {
    source.close();
    await target.close();
  }
}

/** Moves a stopped installation into an empty database. Large files and the key stay where they are. */
export async function moveToPostgres(dataDir: string, databaseUrl: string): Promise<Moved> {
  const sqlitePath = join(dataDir, sqliteFileName);
  if (!existsSync(sqlitePath)) throw new StartError(`There is no SQLite installation in ${dataDir} to move.`);
  const lock = lockDirectory(dataDir, 'Stop it first.');
  try {
    // Checks the key, and brings older data up to the format of the new tables.
    await (await openStore({ dataDir })).close();
    const moved = await copyDatabase(sqlitePath, databaseUrl);
    await markAsUsingPostgres(dataDir);
    await rename(sqlitePath, join(dataDir, movedFileName));
    await syncDirectory(dataDir);
    return moved;
  } finally {
    lock.close();
  }
}
