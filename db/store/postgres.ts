import { setTimeout as delay } from 'node:timers/promises';
import { drizzle } from 'drizzle-orm/pg-proxy';
import pg from 'pg';
import { postgresColumns } from '../schema/columns';
import { defineTables } from '../schema/tables';
import type { Db } from './connection';
import type { Driver } from './driver';
import { isPassing, StartError } from './errors';
import { clientConfig, connectClient, type Queryable, query } from './postgres-client';
import { followDatabaseClock } from './postgres-clock';
import { announcement, type Presence, takePresence } from './postgres-presence';

const tables = defineTables(postgresColumns);

// One lock for every writer in the cluster, so that a job sees what it would on SQLite.
const beginStatements = `begin; select pg_advisory_xact_lock(hashtext('breakwater writer')), pg_current_xact_id()`;

// A frozen instance must not keep that lock, and an answer must mean that the commit is on disk.
const writerSettings = `set idle_in_transaction_session_timeout = '4s'; set synchronous_commit = on`;

function connectionOn(client: () => Queryable): Db {
  const q = drizzle(async (text, values) => ({ rows: await query(client(), text, values) }), { casing: 'snake_case' });
  return { dialect: 'postgres', q: q as unknown as Db['q'], t: tables };
}

export async function openPostgres(url: string): Promise<Driver> {
  const pool = new pg.Pool({ ...clientConfig(url), max: 4 });
  // The pool drops a broken idle connection by itself.
  pool.on('error', () => {});
  await pool.query('select 1').catch(async (error: NodeJS.ErrnoException) => {
    await pool.end();
    throw new StartError(`Cannot use the PostgreSQL database: ${error.message || error.code}`);
  });
  const { clock, stop: stopClock } = await followDatabaseClock(pool);
  let writing = await connectClient(url, writerSettings);
  let transactionId = '';
  let presence: Presence | undefined;

  /** A link that breaks during a commit leaves its outcome unknown, and guessing would lose or repeat a write. */
  async function wasCommitted(): Promise<boolean> {
    while (!pool.ending) {
      // An id from the future was lost in a crash, before it could commit.
      const rows = await query(pool, 'select pg_xact_status($1)', [transactionId]).catch((error) =>
        isPassing(error) ? null : [],
      );
      const status = rows?.[0]?.[0];
      if (rows && status !== 'in progress') return status === 'committed';
      await delay(250);
    }
    return false;
  }

  return {
    reader: connectionOn(() => pool),
    writer: connectionOn(() => writing),
    clock,
    async begin() {
      if (writing.isBroken) writing = await connectClient(url, writerSettings);
      transactionId = String((await query(writing, beginStatements))[0]?.[1]);
    },
    async commit(change) {
      try {
        await query(writing, change ? `${announcement(change, presence)}; commit` : 'commit');
      } catch (error) {
        if (!isPassing(error)) throw error;
        writing.abandon();
        if (!(await wasCommitted())) throw error;
      }
    },
    rollback: () => query(writing, 'rollback').then(() => {}, writing.abandon),
    execute: (statement) => query(writing, statement),
    async lockInstance(name, onChange) {
      presence = await takePresence(url, name, onChange);
    },
    async close() {
      stopClock();
      await Promise.all([presence?.end(), writing.end(), pool.end()]);
    },
  };
}
