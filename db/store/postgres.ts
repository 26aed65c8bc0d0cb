import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { drizzle } from 'drizzle-orm/pg-proxy';
import pg from 'pg';
import { postgresColumns } from '../schema/columns';
import { defineTables } from '../schema/tables';
import type { Db, Rewrite } from './connection';
import type { Driver } from './driver';
import { isTransient, StartError } from './errors';
import { clientConfig, connectClient, type Queryable, query } from './postgres-client';
import { followDatabaseClock } from './postgres-clock';
import { type InstanceLock, notifyStatement, takeInstanceLock } from './postgres-instance-lock';
import { Statistics } from './postgres-statistics';

const tables = defineTables(postgresColumns);

// One lock for every writer in the cluster, so that a job sees what it would on SQLite.
const writerLock = `pg_advisory_xact_lock(hashtext('breakwater writer'))`;

// A frozen instance must not keep that lock, whether it stopped between statements or in the middle of a long answer.
// And an answer must mean that the commit is on disk.
const writerSettings = `set idle_in_transaction_session_timeout = '4s'; set tcp_user_timeout = '4s'; set synchronous_commit = on`;

function connectionOn(client: () => Queryable, rewrite: Rewrite = (...statement) => statement): Db {
  const q = drizzle(async (text, values) => ({ rows: await query(client(), ...rewrite(text, values)) }), {
    casing: 'snake_case',
  });
  return { dialect: 'postgres', q: q as unknown as Db['q'], t: tables };
}

/** A dump is restored into new tables. A standby, or a restore of the server's files, keeps all three numbers. */
async function identityOf(client: Queryable): Promise<string> {
  const [[database, table, mayReadServer] = []] = await query(
    client,
    `select oid, 'format_version'::regclass::oid, has_function_privilege('pg_control_system()', 'execute')
      from pg_database where datname = current_database()`,
  );
  const server = mayReadServer ? await query(client, 'select system_identifier::text from pg_control_system()') : [];
  return `server ${server[0]?.[0]}, database ${database}, table ${table}`;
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
  // Each commit stores a random id. The transaction's own would not do: PostgreSQL can reuse it after a crash.
  let commitIdKey = pg.escapeLiteral('last commit of a command');
  let instanceLock: InstanceLock | undefined;
  const statistics = new Statistics(pool);

  /** A link that breaks during a commit leaves its outcome unknown, and guessing would lose or repeat a write. */
  async function wasCommitted(commitId: string): Promise<boolean> {
    while (!pool.ending) {
      // The lock is free only once the transaction has ended, one way or the other.
      const rows = await query(pool, `select ${writerLock}; select value from facts where key = ${commitIdKey}`).catch(
        (error) => (isTransient(error) ? null : []),
      );
      if (rows) return rows[0]?.[0] === commitId;
      await delay(250);
    }
    return false;
  }

  return {
    reader: connectionOn(() => pool),
    readThrough: (rewrite) => connectionOn(() => pool, rewrite),
    writer: connectionOn(() => writing),
    clock,
    async begin() {
      if (writing.isBroken) writing = await connectClient(url, writerSettings);
      await query(writing, `begin isolation level read committed; select ${writerLock}`);
    },
    async commit(change) {
      const commitId = JSON.stringify(randomUUID());
      const storeCommitId = `insert into facts values (${commitIdKey}, '${commitId}') on conflict (key) do update set value = excluded.value`;
      try {
        await query(writing, `${storeCommitId}; ${change ? notifyStatement(change, instanceLock) : ''}; commit`);
      } catch (error) {
        if (!isTransient(error)) throw error;
        writing.abandon();
        if (!(await wasCommitted(commitId))) throw error;
      }
      if (instanceLock && change) void statistics.refresh();
    },
    rollback: () => query(writing, 'rollback').then(() => {}, writing.abandon),
    execute: (statement, values) => query(writing, statement, values),
    identity: () => identityOf(writing),
    async lockInstance(name, onChange) {
      instanceLock = await takeInstanceLock(url, name, onChange);
      commitIdKey = pg.escapeLiteral(`last commit of instance ${name}`);
      await statistics.refresh();
    },
    holdsInstanceLock: () => instanceLock?.isHeld() ?? false,
    shareDirectory: async (dataDir) => instanceLock?.shareDirectory(dataDir),
    async close() {
      stopClock();
      await Promise.all([instanceLock?.end(), writing.end(), pool.end()]);
    },
  };
}
