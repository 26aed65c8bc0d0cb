import { cp, rename } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { dumpDatabase, queryOnce } from '@/e2e/servers/postgres';
import { copyOf } from '@/e2e/stored-data/open';
import { handleOf, hours, httpRig } from '@/e2e/support/engine-rig';
import { testApp } from '@/e2e/support/test-app';
import { freshLocation, postgresUrl, scratchDir, withoutTables } from '@/e2e/support/test-store';
import { metricsText } from '@/lib/api/metrics';
import { backup } from '@/lib/cli/backup';
import { markRestored } from '@/lib/cli/mark-restored';

vi.spyOn(console, 'log').mockImplementation(() => {});

/** A port whose one file waits for its scheduled time, an hour away. */
async function original() {
  const location = await freshLocation();
  const automation = { send: 'scheduled', sendSchedule: { everySeconds: 3600 } };
  const rig = await httpRig({ automation }, location);
  const [file] = await rig.queue('order.edi');
  return {
    ...rig,
    location,
    file,
    stop: () => rig.engine.stop(0).then(rig.store.close),
    serve: async (place) => handleOf(await testApp({ ...place, clock: rig.clock, engine: true }), rig.clock, 'acme'),
  };
}

const restoredOf = async (app) => (await app.call('getSystemStatus')).restored;

/** Each takes a backup, and answers with the step that restores it. */
const onSqlite = {
  async 'a backup, served where it is'(location) {
    const dataDir = await scratchDir();
    await backup(dataDir, location);
    return async () => ({ dataDir });
  },
  async 'a backup, copied over the old files'(location) {
    const folder = await scratchDir();
    await backup(folder, location);
    return () => cp(folder, location.dataDir, { recursive: true }).then(() => location);
  },
  async 'a plain copy of the directory'(location) {
    const dataDir = await scratchDir();
    await cp(location.dataDir, dataDir, { recursive: true });
    return async () => ({ dataDir });
  },
};

async function loaded(dump, location) {
  await queryOnce((await withoutTables(location)).databaseUrl, dump);
  return location;
}

const onPostgres = {
  async 'a dump, loaded into a new database'({ dataDir, databaseUrl }) {
    const dump = await dumpDatabase(databaseUrl);
    return async () => loaded(dump, { ...(await freshLocation()), dataDir });
  },
  async 'a dump, loaded into the same database'(location) {
    const dump = await dumpDatabase(location.databaseUrl);
    return () => loaded(dump, location);
  },
};

describe.each(Object.entries(postgresUrl ? onPostgres : onSqlite))('%s', (_, takeBackup) => {
  it('moves nothing until it is released, and then marks what it repeats', async () => {
    const first = await original();
    const restore = await takeBackup(first.location);
    await first.pass(hours(1));
    expect(first.delivered()).toEqual(['order.edi']);
    await first.stop();

    const copy = await first.serve(await restore());
    await copy.save({ automation: { send: 'immediate', receiveSchedule: { everySeconds: 60 } } });
    await copy.upload('new.edi');
    await copy.pass(hours(3));
    await expect(copy.send()).rejects.toMatchObject({ kind: 'conflict', code: 'restore-not-released' });
    await expect(copy.receive()).rejects.toMatchObject({ code: 'restore-not-released' });
    await expect(copy.call('releaseRestore', {}, 'operator')).rejects.toMatchObject({ code: 'role-needed' });
    expect(first.partner.requests).toHaveLength(1);
    expect(await restoredOf(copy)).toMatchObject({ unsentFiles: 1 });
    expect(await copy.status()).toMatchObject({ send: { nextRunAt: null }, receive: { nextRunAt: null } });
    expect(await metricsText(copy.store)).toContain('breakwater_restore_unreleased 1');
    expect((await copy.files()).map(({ waiting }) => waiting.reason)).toEqual(['restored', 'restored']);

    expect(await copy.run('releaseRestore')).toEqual({ released: true });
    expect(await copy.files()).toMatchObject([
      { id: first.file.id, status: 'success', possibleDuplicate: true },
      { name: 'new.edi', status: 'success', possibleDuplicate: false },
    ]);
    expect(await restoredOf(copy)).toBeNull();
    expect(await copy.run('releaseRestore')).toEqual({ released: false });
  });
});

it('stays marked across a restart, and released across the next', async () => {
  const first = await original();
  await first.stop();
  await markRestored(first.location);
  for (const isReleased of [false, true]) {
    const app = await first.serve(first.location);
    expect((await restoredOf(app)) === null).toBe(isReleased);
    await app.call('releaseRestore');
    await app.engine.stop(0).then(app.store.close);
  }
});

it('takes neither a restart nor a renamed directory for a restore', async () => {
  const first = await original();
  await first.stop();
  const dataDir = join(await scratchDir(), 'renamed');
  await rename(first.location.dataDir, dataDir);
  await (await first.serve({ ...first.location, dataDir })).pass(hours(1));
  expect(first.delivered()).toEqual(['order.edi']);
});

it.skipIf(postgresUrl)('knows a backup that an earlier version wrote', async () => {
  expect(await restoredOf(await testApp(await copyOf('format-1-sqlite')))).toMatchObject({ unsentFiles: 2 });
});

it('marks nothing at a mistyped path', async () => {
  await expect(markRestored({ dataDir: await scratchDir() })).rejects.toThrow('There is no Breakwater installation');
});
