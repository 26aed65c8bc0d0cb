import type { Change } from '@/lib/model/change';
import type { Clock } from '@/lib/model/clock';
import type { Db, Rewrite } from './connection';

/** All that differs between SQLite and PostgreSQL. A locked, unreachable or full database throws a transient Problem. */
export type Driver = {
  reader: Db;
  readThrough(rewrite: Rewrite): Db;
  writer: Db;
  clock: Clock;
  /** Takes the one write lock that all instances share. */
  begin(): Promise<void>;
  /** Rejects only when nothing was committed. Other instances are notified of the change. */
  commit(change: Change | null): Promise<void>;
  rollback(): Promise<void>;
  /** Runs SQL text on the writer's connection, and answers with the rows as arrays. */
  execute(statement: string, values?: unknown[]): Promise<unknown[][]>;
  /** Stays the same for one database, and differs in a copy of it. Call it once the tables exist. */
  identity(): Promise<string>;
  /** Takes the lock that keeps out a second server, and subscribes to other instances' changes. */
  lockInstance(name: string, onChange: (change: Change) => void): Promise<void>;
  /** Gives a few free pages back to the disk. True while there are more. PostgreSQL has autovacuum for this. */
  shrink?(): boolean;
  /** False while that lock is lost with its connection. SQLite's lasts as long as the process. */
  holdsInstanceLock?(): boolean;
  /** Refuses a directory that the running instances do not share. */
  shareDirectory?(dataDir: string): Promise<void>;
  close(): Promise<void>;
};
