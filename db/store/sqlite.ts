import { statSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { drizzle } from 'drizzle-orm/sqlite-proxy';
import { systemClock } from '@/lib/model/clock';
import { identityKey } from '../backup/restore';
import { sqliteColumns } from '../schema/columns';
import { defineTables } from '../schema/tables';
import type { Db } from './connection';
import type { Driver } from './driver';
import { databaseUnavailable, diskFull, StartError } from './errors';

export const sqliteFileName = 'breakwater.db';

const tables = defineTables(sqliteColumns);
const maxCachedStatements = 500;

type Run = (text: string, values?: unknown[]) => unknown[][];

function asProblem(error: unknown): unknown {
  if (!(error instanceof Database.SqliteError)) return error;
  if (error.code.startsWith('SQLITE_BUSY')) return databaseUnavailable();
  return error.code === 'SQLITE_FULL' ? diskFull() : error;
}

function runnerOn(database: Database.Database): Run {
  const statements = new Map<string, Database.Statement>();
  return (text, values = []) => {
    try {
      let statement = statements.get(text);
      if (!statement) {
        if (statements.size >= maxCachedStatements) statements.clear();
        statement = database.prepare(text);
        statements.set(text, statement.reader ? statement.raw() : statement);
      }
      if (statement.reader) return statement.all(values) as unknown[][];
      statement.run(values);
      return [];
    } catch (error) {
      throw asProblem(error);
    }
  };
}

function connectionOn(run: Run): Db {
  const q = drizzle(async (text, values) => ({ rows: run(text, values) }), undefined, { casing: 'snake_case' });
  return { dialect: 'sqlite', q, t: tables };
}

/** The system frees this lock the moment its process dies, however it dies. */
export function lockDirectory(dataDir: string, advice: string): Database.Database {
  const lock = new Database(join(dataDir, 'server.lock'), { timeout: 500 });
  try {
    return lock.exec('pragma journal_mode = memory; begin exclusive');
  } catch (error) {
    lock.close();
    if (asProblem(error) === error) throw error;
    throw new StartError(`Another Breakwater is serving ${dataDir}. ${advice}`);
  }
}

function shrink(database: Database.Database): boolean {
  const freePages = (): number => database.pragma('freelist_count', { simple: true }) as number;
  if (database.inTransaction) return true;
  try {
    const before = freePages();
    if (before === 0) return false;
    database.exec('pragma incremental_vacuum(256)');
    if (freePages() > 0) return freePages() < before;
    // The file gets shorter only at a checkpoint.
    database.pragma('wal_checkpoint(truncate)');
    return false;
  } catch (error) {
    throw asProblem(error);
  }
}

/**
 * A served database is in WAL mode, and one written by `vacuum into`, as a backup is, is not. This tells a backup even
 * when it is copied over the old file, which keeps that file's identity.
 */
function labelIfBackup(database: Database.Database): void {
  if (database.pragma('journal_mode', { simple: true }) === 'wal') return;
  if (database.prepare("select 1 from sqlite_master where name = 'facts'").get())
    database.prepare('replace into facts (key, value) values (?, ?)').run(identityKey, JSON.stringify('backup'));
}

export function openSqlite(dataDir: string): Driver {
  const path = join(dataDir, sqliteFileName);
  const writing = new Database(path);
  // It takes effect only in a new file, and setting it again would need the write lock.
  if (writing.pragma('page_count', { simple: true }) === 0) writing.pragma('auto_vacuum = incremental');
  labelIfBackup(writing);
  writing.exec(`
    pragma journal_mode = wal;
    pragma synchronous = full;
    pragma wal_autocheckpoint = 8000;
    pragma temp_store = memory;
    pragma journal_size_limit = ${64 * 1024 ** 2};
  `);
  // Waiting for a lock blocks the whole process, so the writer waits between tries instead.
  writing.pragma('busy_timeout = 0');
  const reading = new Database(path, { readonly: true, timeout: 250 });
  const read = runnerOn(reading);
  const run = runnerOn(writing);
  let lock: Database.Database | undefined;

  return {
    reader: connectionOn(read),
    readThrough: (rewrite) => connectionOn((text, values = []) => read(...rewrite(text, values))),
    writer: connectionOn(run),
    clock: systemClock,
    begin: async () => void run('begin immediate'),
    commit: async () => void run('commit'),
    rollback: async () => void (writing.inTransaction && run('rollback')),
    execute: async (statement, values) => run(statement, values),
    // Not the inode, which some file systems number anew at each mount.
    identity: async () => `created ${statSync(path, { bigint: true }).birthtimeNs}`,
    async lockInstance() {
      lock = lockDirectory(dataDir, 'Several instances need PostgreSQL (--database-url).');
    },
    shrink: () => shrink(writing),
    async close() {
      for (const database of [reading, writing, lock]) database?.close();
    },
  };
}
