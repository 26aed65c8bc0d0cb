import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { sql } from 'drizzle-orm';
import { describe, expect, test } from 'vitest';
import { freshLocation, postgresUrl, testStore } from '@/e2e/support/test-store';
import { readFact, writeFact } from '../facts';
import { batched } from './batch';
import { sqliteFileName } from './sqlite';
import { openStore } from './store';
import { keyFileName } from './vault';

describe('writing', () => {
  test('a job that fails takes none of its group with it, and leaves nothing of its own', async () => {
    const store = await testStore();
    const effects = [];
    const job = (key) => async (tx) => {
      await writeFact(tx, key, 1);
      tx.afterCommit(() => effects.push(key));
      if (key === 'bad') throw new Error('refused');
    };
    const keys = ['a', 'bad', 'b'];
    const outcomes = await Promise.allSettled(keys.map((key) => store.write(job(key))));
    expect(outcomes.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
    expect(await Promise.all(keys.map((key) => readFact(store.read, key)))).toEqual([1, undefined, 1]);
    expect(effects).toEqual(['a', 'b']);
  });

  test('readers and listeners see a change only once it is committed', async () => {
    const store = await testStore();
    const changes = [];
    store.subscribe((change) => changes.push(change));
    await store.write(async (tx) => {
      await writeFact(tx, 'a', 1);
      tx.touch('files', 'acme');
      expect(await readFact(store.read, 'a')).toBeUndefined();
      expect(changes).toEqual([]);
    });
    expect(changes).toEqual([{ topics: ['files'], ports: ['acme'] }]);
  });

  test('jobs that read and then write lose no update', async () => {
    const store = await testStore();
    const increment = async (tx) => writeFact(tx, 'count', ((await readFact(tx, 'count')) ?? 0) + 1);
    await Promise.all(Array.from({ length: 600 }, () => store.write(increment)));
    expect(await readFact(store.read, 'count')).toBe(600);
  });

  test('a query’s error does not carry its values', async () => {
    const store = await testStore();
    const insert = ({ q, t }) => q.insert(t.facts).values({ key: 'a', value: 'hunter2' });
    await store.write(insert);
    const error = await store.write(insert).catch((thrown) => thrown);
    expect(error.message).toMatch(/unique/i);
    expect(error.stack).not.toContain('hunter2');
  });

  test('a batch answers each item, and closes when its job starts', async () => {
    const store = await testStore();
    const sizes = [];
    const double = batched(store.write, async (_tx, items) => {
      sizes.push(items.length);
      return items.map((item) => item * 2);
    });
    expect(await Promise.all([1, 2, 3].map(double))).toEqual([2, 4, 6]);
    expect(await double(4)).toBe(8);
    expect(sizes).toEqual([3, 1]);
  });

  test.skipIf(postgresUrl)('a locked database is waited for, and is still read meanwhile', async () => {
    const store = await testStore();
    const other = new Database(join(store.dataDir, sqliteFileName)).exec('begin immediate');
    const written = store.write((tx) => writeFact(tx, 'a', 1));
    await new Promise((resolve) => setTimeout(resolve, 50));
    expect(await readFact(store.read, 'a')).toBeUndefined();
    other.close();
    await written;
    expect(await readFact(store.read, 'a')).toBe(1);
  });
});

describe('opening', () => {
  async function closedInstallation(job = async (_tx) => {}) {
    const location = await freshLocation();
    const store = await testStore(location);
    await store.write(job);
    await store.close();
    return { location, store };
  }

  test('a second server of the same name is refused, and a command beside the first is not', async () => {
    const location = await freshLocation();
    await testStore(location);
    await expect(openStore({ ...location, instance: 'main' })).rejects.toThrow(
      /Another Breakwater is serving|is already running/,
    );
    expect((await testStore({ ...location, instance: undefined })).instance).toBe('command-line');
  });

  test('secrets open after a restart', async () => {
    const { location, store } = await closedInstallation();
    const sealed = store.vault.seal({ password: '口令' });
    expect((await testStore(location)).vault.open(sealed)).toEqual({ password: '口令' });
  });

  test('a missing or wrong key is never replaced', async () => {
    const { location } = await closedInstallation();
    const keyPath = join(location.dataDir, keyFileName);
    await rm(keyPath);
    await expect(openStore(location)).rejects.toThrow(/key .* is missing/);
    await writeFile(keyPath, Buffer.alloc(32).toString('base64'));
    await expect(openStore(location)).rejects.toThrow(/is not the one/);
  });

  test('data from a newer version is refused', async () => {
    const { location } = await closedInstallation(({ q, dialect }) => {
      const statement = sql`insert into format_version values (999)`;
      return dialect === 'sqlite' ? q.run(statement) : q.execute(statement);
    });
    await expect(openStore(location)).rejects.toThrow(/newer Breakwater \(format 999/);
  });
});
