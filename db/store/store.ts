import { mkdir } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { Change } from '@/lib/model/change';
import type { Clock } from '@/lib/model/clock';
import type { GlobalSettings } from '@/lib/model/settings';
import { detectRestore } from '../backup/restore';
import { readSettings } from '../facts';
import { PayloadDisk } from '../payloads/disk';
import type { Db } from './connection';
import { checkDirectoryDialect, markAsUsingPostgres } from './directory-owner';
import type { Driver } from './driver';
import { migrate } from './migrate';
import { openSqlite } from './sqlite';
import { openVault, type Vault } from './vault';
import { type Job, Writer } from './writer';

export type StoreOptions = {
  dataDir: string;
  /** Unset means SQLite. */
  databaseUrl?: string;
  /** Given by a server, which then holds the instance's lock. A command beside a server gives none. */
  instance?: string;
  clock?: Clock;
};

export type Store = {
  /** Sees only what is committed. Inside a write job, read through the job's own connection. */
  read: Db;
  /** Another reader on the same connections. */
  readThrough: Driver['readThrough'];
  /** Resolves once the job is safely on disk. */
  write<Value>(job: Job<Value>): Promise<Value>;
  subscribe(listener: (change: Change) => void): () => void;
  /** The global settings, read again only when they change. */
  settings(): Promise<GlobalSettings>;
  /** Gives a little of the database's free space back to the disk. True while there is more. */
  shrink(): boolean;
  disk: PayloadDisk;
  vault: Vault;
  clock: Clock;
  dataDir: string;
  instance: string;
  /** False while the instance's lock is lost: the database is unreachable, or another process has taken the name. */
  holdsName(): boolean;
  close(): Promise<void>;
};

export async function openStore(options: StoreOptions): Promise<Store> {
  const dataDir = resolve(options.dataDir);
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  const { databaseUrl } = options;
  checkDirectoryDialect(dataDir, databaseUrl ? 'postgres' : 'sqlite');
  const driver = databaseUrl ? await (await import('./postgres')).openPostgres(databaseUrl) : openSqlite(dataDir);
  try {
    return await storeOn(driver, { ...options, dataDir });
  } catch (error) {
    await driver.close();
    throw error;
  }
}

async function storeOn(
  driver: Driver,
  { dataDir, instance: serverName, clock = driver.clock }: StoreOptions,
): Promise<Store> {
  const instance = serverName ?? 'command-line';
  const listeners = new Set<(change: Change) => void>();
  let settings: Promise<GlobalSettings> | null = null;

  function publish(change: Change): void {
    if (change.topics.includes('settings')) settings = null;
    for (const listener of listeners) listener(change);
  }

  function currentSettings(): Promise<GlobalSettings> {
    settings ??= readSettings(driver.reader).catch((error) => {
      settings = null;
      throw error;
    });
    return settings;
  }

  if (serverName) await driver.lockInstance(serverName, publish);
  const writer = new Writer(driver, clock, instance, publish);
  const vault = await writer.write(async (tx) => {
    await migrate(driver);
    await detectRestore(tx, await driver.identity());
    return openVault(tx, dataDir);
  });
  if (serverName) await driver.shareDirectory?.(dataDir);
  if (driver.reader.dialect === 'postgres') await markAsUsingPostgres(dataDir);
  const disk = new PayloadDisk(dataDir, instance, currentSettings, driver.reader.dialect === 'sqlite');
  if (serverName) await disk.clearUnfinished();

  return {
    read: driver.reader,
    readThrough: driver.readThrough,
    write: (job) => writer.write(job),
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    settings: currentSettings,
    shrink: () => driver.shrink?.() ?? false,
    disk,
    vault,
    clock,
    dataDir,
    instance,
    holdsName: () => driver.holdsInstanceLock?.() ?? true,
    async close() {
      await writer.idle();
      await driver.close();
    },
  };
}
