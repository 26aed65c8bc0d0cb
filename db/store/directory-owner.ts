import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { syncDirectory } from '@/lib/disk/sync-directory';
import type { Dialect } from './connection';
import { StartError } from './errors';
import { sqliteFileName } from './sqlite';

// A data directory belongs to one database. Any other would remove its payload files as orphans.

const postgresMarkName = 'uses-postgres';

/** The SQLite file takes precedence over the PostgreSQL marker, so renaming that file switches databases atomically. */
export function checkDirectoryDialect(dataDir: string, dialect: Dialect): void {
  const hasSqlite = existsSync(join(dataDir, sqliteFileName));
  if (dialect === 'postgres' && hasSqlite) {
    throw new StartError(
      `${dataDir} holds a SQLite installation. Move it with "breakwater move-to-postgres", or choose another --data-dir.`,
    );
  }
  if (dialect === 'sqlite' && !hasSqlite && existsSync(join(dataDir, postgresMarkName)))
    throw new StartError(`${dataDir} belongs to an installation on PostgreSQL. Give its --database-url.`);
}

export async function markAsUsingPostgres(dataDir: string): Promise<void> {
  const path = join(dataDir, postgresMarkName);
  if (existsSync(path)) return;
  writeFileSync(path, 'The database of this directory is PostgreSQL. Breakwater needs --database-url.\n', {
    flush: true,
  });
  await syncDirectory(dataDir);
}

/** For a database that has never been used. */
export function checkHoldsNoPayloads(payloadDir: string): void {
  const folders = existsSync(payloadDir) ? readdirSync(payloadDir, { withFileTypes: true }) : [];
  if (folders.some((folder) => folder.isDirectory() && readdirSync(join(payloadDir, folder.name)).length > 0)) {
    throw new StartError(
      `The database is empty, but ${payloadDir} holds the files of another. Use or restore that database, or choose another --data-dir.`,
    );
  }
}
