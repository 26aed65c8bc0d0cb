import { randomBytes } from 'node:crypto';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { queryOnce } from '@/e2e/servers/postgres';
import { handleOf, numbered, pausedRig } from '@/e2e/support/engine-rig';
import { testApp } from '@/e2e/support/test-app';
import { freshLocation, postgresUrl, testStore, withoutTables } from '@/e2e/support/test-store';
import { writeFact } from '../facts';
import { moveToPostgres } from './move-to-postgres';

async function everyRowOf({ read: { q, t } }) {
  const rows = {};
  for (const [name, table] of Object.entries(t)) {
    const kept = (await q.select().from(table)).filter(({ key }) => !/^(last commit|database-identity)/.test(key));
    rows[name] = kept.map((row) => JSON.stringify(row)).sort();
  }
  return rows;
}

describe.runIf(postgresUrl)('moving to PostgreSQL', () => {
  test('keeps every row, and the installation goes on where it was', async () => {
    const location = await withoutTables(await freshLocation());
    const { dataDir, databaseUrl } = location;
    const old = await pausedRig({}, { dataDir });
    await old.queue(...numbered(450, '订单'));
    const large = randomBytes(100_000);
    const { id } = await old.call('queueFile', { portId: 'acme', name: 'large.bin', body: Readable.from([large]) });
    await old.call('deleteFile', { id: (await old.upload('deleted.txt')).id });
    await old.call('addUser', { email: 'clerk@example.com', password: 'correct horse', role: 'admin' });
    await old.engine.stop(0);
    const before = await everyRowOf(old.store);
    await old.store.close();

    expect((await moveToPostgres(dataDir, databaseUrl)).get('files')).toBe(454);
    expect(await everyRowOf(await testStore({ ...location, instance: undefined }))).toEqual(before);
    await expect(testStore({ dataDir })).rejects.toThrow('belongs to an installation on PostgreSQL');

    const moved = handleOf(await testApp({ ...location, engine: true, clock: old.clock }), old.clock, 'acme');
    expect(await moved.pauseMinutes()).toBe(60);
    expect(await buffer((await moved.call('downloadFile', { id })).body)).toEqual(large);
    await moved.upload('new.txt');
    expect(await queryOnce(databaseUrl, 'select max(seq) from files')).toEqual([{ max: '456' }]);
    await old.partner.start();
    await moved.save();
    expect(old.delivered()).toHaveLength(455);
  });

  test('is refused beside a running server, into a used database, and with nothing to move', async () => {
    const used = await freshLocation();
    await testStore(used);
    const { dataDir, databaseUrl } = await freshLocation();
    await expect(moveToPostgres(dataDir, databaseUrl)).rejects.toThrow('no SQLite installation');
    const running = await testStore({ dataDir });
    await expect(moveToPostgres(dataDir, databaseUrl)).rejects.toThrow('Stop it first');
    await running.close();
    await expect(moveToPostgres(dataDir, used.databaseUrl)).rejects.toThrow('Give an empty one');
  });

  test('that fails part-way changes neither side', async () => {
    const { dataDir, databaseUrl } = await withoutTables(await freshLocation());
    const old = await testStore({ dataDir });
    await old.write(async (tx) => {
      await writeFact(tx, 'kept', true);
      await tx.q.insert(tx.t.guesses).values({ key: 'damaged', count: 'not a number', endsAt: 0 });
    });
    await old.close();
    await expect(moveToPostgres(dataDir, databaseUrl)).rejects.toThrow('not a number');
    expect(await queryOnce(databaseUrl, `select * from pg_tables where schemaname = 'public'`)).toEqual([]);
    expect((await everyRowOf(await testStore({ dataDir }))).facts).toContain('{"key":"kept","value":true}');
  });
});
