import { cp, mkdir, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { sql } from 'drizzle-orm';
import pg from 'pg';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { queryOnce, startPostgres } from '@/e2e/servers/postgres';
import { startTcpProxy } from '@/e2e/servers/tcp-proxy';
import { freshLocation, postgresUrl, scratchDir, testStore, withoutTables } from '@/e2e/support/test-store';
import { readFact, writeFact } from '../facts';

const increment = async (tx) => writeFact(tx, 'count', ((await readFact(tx, 'count')) ?? 0) + 1);
const refusalsOf = (outcomes) => outcomes.flatMap(({ reason }) => reason?.message ?? []);

async function copyOf(dataDir) {
  const copy = await scratchDir();
  await cp(dataDir, copy, { recursive: true });
  return copy;
}

describe.runIf(postgresUrl)('starting', () => {
  test('analyses a large table that has no statistics', async () => {
    const location = await freshLocation();
    await (await testStore(location)).close();
    const run = (statement) => queryOnce(location.databaseUrl, statement);
    await run('alter table facts set (autovacuum_enabled = false)');
    await run(`insert into facts select 'fact ' || n, '1' from generate_series(1, 20000) as n`);
    await testStore({ ...location, instance: 'a' });
    expect(await run(`select from pg_stats where tablename = 'facts'`)).toHaveLength(2);
  });

  test('together on an empty database migrates once, with one key', async () => {
    const location = await withoutTables(await freshLocation());
    const stores = await Promise.all(['a', 'b', 'c'].map((instance) => testStore({ ...location, instance })));
    expect(await queryOnce(location.databaseUrl, 'select * from format_version')).toHaveLength(1);
    expect(stores.map(({ vault }) => vault.open(stores[0].vault.seal('secret')))).toEqual(Array(3).fill('secret'));
  });

  test('on a fresh copy of the directory, or on an empty one, is refused', async () => {
    const location = await freshLocation();
    await testStore({ ...location, instance: 'a' });
    const copy = await copyOf(location.dataDir);
    await expect(testStore({ ...location, dataDir: copy, instance: 'b' })).rejects.toThrow(
      `${copy} is not the data directory that instance "a" uses`,
    );
    await expect(testStore({ ...location, dataDir: await scratchDir(), instance: 'b' })).rejects.toThrow(/is missing/);
    await testStore({ ...location, instance: 'b' });
    expect((await readdir(location.dataDir)).sort()).toEqual(['incoming', 'secret.key', 'uses-postgres']);
  });

  test('together on three copies lets only one in', async () => {
    const location = await freshLocation();
    await (await testStore(location)).close();
    const copies = await Promise.all(['a', 'b', 'c'].map(() => copyOf(location.dataDir)));
    const starts = copies.map((dataDir, index) => testStore({ ...location, dataDir, instance: `node-${index}` }));
    expect(refusalsOf(await Promise.allSettled(starts))).toEqual(
      Array(2).fill(expect.stringContaining('is not the data directory')),
    );
  });

  test('without the URL, or on another empty database, is refused', async () => {
    const location = await freshLocation();
    const { dataDir, disk } = await testStore(location);
    await disk.stage(Readable.from([Buffer.alloc(100_000)]));
    await expect(testStore({ dataDir })).rejects.toThrow('belongs to an installation on PostgreSQL');
    await expect(testStore({ ...(await freshLocation()), dataDir })).rejects.toThrow('holds the files of another');
  });

  test('on the directory of a SQLite installation is refused', async () => {
    const location = await freshLocation();
    const dataDir = join(location.dataDir, 'old');
    await mkdir(dataDir);
    await testStore({ dataDir });
    await expect(testStore({ ...location, dataDir })).rejects.toThrow('move-to-postgres');
  });
});

describe.runIf(postgresUrl)('a write happens exactly once', () => {
  async function storeBehindProxy() {
    const location = await freshLocation();
    const url = new URL(location.databaseUrl);
    const proxy = await startTcpProxy(Number(url.port));
    onTestFinished(() => proxy.stop());
    url.port = String(proxy.tcpPort);
    const store = await testStore({ ...location, databaseUrl: url.href, instance: undefined });
    return { store, proxy, location };
  }

  test('when instances write side by side', async () => {
    const location = await freshLocation();
    const stores = [await testStore({ ...location, instance: 'a' }), await testStore({ ...location, instance: 'b' })];
    await Promise.all(
      stores.map(async (store) => {
        for (let round = 0; round < 50; round++) await store.write(increment);
      }),
    );
    expect(await readFact(stores[0].read, 'count')).toBe(100);
  });

  test('when the answer to its commit is lost', async () => {
    const { store, proxy, location } = await storeBehindProxy();
    const written = store.write(async (tx) => {
      await increment(tx);
      if ((await readFact(tx, 'count')) === 1) proxy.failAfter('reset', 'down', 1);
    });
    const stored = () => queryOnce(location.databaseUrl, `select value from facts where key = 'count'`);
    await expect.poll(stored, { timeout: 20_000 }).toHaveLength(1);
    proxy.heal();
    await written;
    expect(await stored()).toEqual([{ value: '1' }]);
  });

  test('when PostgreSQL crashes before its commit, and gives its transaction’s id to another', async () => {
    const postgres = await startPostgres();
    onTestFinished(postgres.dispose);
    const store = await testStore({ dataDir: await scratchDir(), databaseUrl: postgres.url });
    let hasCrashed = false;
    const write = () =>
      store.write(async (tx) => {
        await increment(tx);
        if (hasCrashed) return;
        hasCrashed = true;
        await postgres.stop('crash');
        await postgres.start();
        for (let other = 0; other < 3; other++) await queryOnce(postgres.url, 'select pg_current_xact_id()');
      });
    // On a slow machine the writer may give up first, and then says truly that nothing was written.
    await write().catch(write);
    await expect.poll(() => readFact(store.read, 'count')).toBe(1);
  });
});

describe.runIf(postgresUrl)('a writer that freezes loses the write lock', () => {
  test('between two statements, and writes again when it wakes', async () => {
    const location = await freshLocation();
    const [frozen, other] = [await testStore(location), await testStore({ ...location, instance: 'other' })];
    let overtaking: Promise<void>;
    await frozen.write(async (tx) => {
      await increment(tx);
      overtaking ??= other.write(increment);
      await overtaking;
    });
    expect(await readFact(other.read, 'count')).toBe(2);
  });

  test.runIf(process.platform === 'linux')('in the middle of a long answer', async () => {
    const location = await freshLocation();
    const [frozen, other] = [await testStore(location), await testStore({ ...location, instance: 'other' })];
    const { connection } = await writerClientOf(frozen);
    let overtaking: Promise<void>;
    await frozen.write(async ({ q }) => {
      if (overtaking) return;
      connection.stream.pause();
      overtaking = other.write(increment).finally(() => connection.stream.resume());
      await q.execute(sql`select repeat('x', 50000) from generate_series(1, 1000)`);
    });
    expect(await readFact(other.read, 'count')).toBe(1);
  });
});

async function writerClientOf(store) {
  const spy = vi.spyOn(pg.Client.prototype, 'query');
  await store.write(async () => {});
  const client = spy.mock.contexts[spy.mock.calls.findIndex(([query]) => query.text?.startsWith('begin'))];
  spy.mockRestore();
  return client;
}
