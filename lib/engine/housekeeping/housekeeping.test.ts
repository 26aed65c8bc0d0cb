import { randomBytes, randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, stat, utimes, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { describe, expect, it, vi } from 'vitest';
import { joinAs } from '@/db/instances';
import { heldFolderName, incomingPath, PayloadDisk } from '@/db/payloads/disk';
import { countAllFiles } from '@/db/records/totals';
import { dayMs } from '@/db/retention/expiries';
import { backgroundApp } from '@/e2e/support/background-app';
import { hours, numbered } from '@/e2e/support/engine-rig';
import { bodyOf } from '@/e2e/support/operation-kit';
import { postgresUrl, scratchDir } from '@/e2e/support/test-store';

async function withPorts() {
  const app = await backgroundApp();
  const [sendPath, receivePath] = [await scratchDir(), await scratchDir()];
  const settings = { sendPath, receivePath, settleSeconds: 0 };
  await app.call('createPort', { id: 'out', type: 'folder', settings });
  await app.call('createPort', { id: 'off', type: 'folder', settings, automation: { send: 'off' } });
  return { ...handlesOf(app), receivePath };
}

function handlesOf(app) {
  return {
    ...app,
    queue: (portId, name, content = name) => app.call('queueFile', { portId, name, body: bodyOf(content) }),
    async passDays(days) {
      await app.idle();
      app.clock.freeze(days * dayMs - hours(1));
      await app.pass(hours(1));
    },
    /** Whether each file on record has its contents. */
    async kept() {
      return Object.fromEntries((await app.call('listFiles')).items.map(({ name, hasContent }) => [name, hasContent]));
    },
    rowsOf: (name) => app.store.read.q.select().from(app.store.read.t[name]),
  };
}

describe('retention', () => {
  it('keeps contents for 90 days and records for 400, and never the only copy of a file', async () => {
    const app = await withPorts();
    await app.queue('out', 'small');
    await app.queue('out', 'large', randomBytes(100_000));
    await app.queue('off', 'unsent');
    await app.call('setFileAside', { id: (await app.queue('off', 'error')).id });
    for (const name of ['collected', 'uncollected']) await writeFile(join(app.receivePath, name), name);
    await app.call('receiveFiles', { portId: 'out' });
    const { q, t } = app.store.read;
    const collected = (await q.select().from(t.files)).find(({ name }) => name === 'collected');
    await buffer((await app.call('downloadFile', { id: collected.id })).body);
    await app.queue('out', 'witness');
    await app.pass(hours(1));
    expect(await countAllFiles(app.store.read)).toEqual({ unsent: 1, success: 3, error: 1, received: 2 });

    const onlyCopies = { unsent: true, error: true, uncollected: true };
    await app.passDays(89);
    expect(await app.kept()).toEqual({ ...onlyCopies, small: true, large: true, witness: true, collected: true });
    await app.passDays(2);
    expect(await app.kept()).toEqual({ ...onlyCopies, small: false, large: false, witness: false, collected: false });
    expect(await app.rowsOf('payloads')).toHaveLength(3);
    await vi.waitFor(async () =>
      expect((await readdir(app.store.disk.directory, { recursive: true })).join()).not.toContain('-'),
    );

    const totals = await app.rowsOf('hourlyTotals');
    await app.passDays(308);
    expect(await app.rowsOf('transactionLog')).not.toEqual([]);
    await app.passDays(2);
    expect(await app.kept()).toEqual(onlyCopies);
    expect(await countAllFiles(app.store.read)).toEqual({ unsent: 1, success: 0, error: 1, received: 1 });
    expect((await app.call('getPort', { id: 'out' })).status.files).toEqual({
      unsent: 0,
      success: 0,
      error: 0,
      received: 1,
    });
    for (const table of ['transactionLog', 'auditLog', 'cycles', 'runs']) expect(await app.rowsOf(table)).toEqual([]);
    expect((await app.rowsOf('applicationLog')).filter(({ at }) => at < app.clock.now() - 400 * dayMs)).toEqual([]);
    expect(await app.rowsOf('hourlyTotals')).toEqual(expect.arrayContaining(totals));
  });

  it('counts from delivery, and comes back for a file that it had to pass over', async () => {
    const app = await withPorts();
    await app.queue('off', 'late');
    await app.passDays(200);
    await app.call('sendFiles', { portId: 'off' });
    await app.passDays(89);
    expect(await app.kept()).toEqual({ late: true });
    await app.passDays(2);
    expect(await app.kept()).toEqual({ late: false });
  });

  it('keeps contents that a resend still needs', async () => {
    const app = await withPorts();
    const content = randomBytes(100_000);
    const first = await app.queue('off', 'a', content);
    await app.call('sendFiles', { portId: 'off' });
    const second = await app.call('resendFile', { id: first.id });
    await app.passDays(500);
    expect((await buffer((await app.call('downloadFile', { id: second.id })).body)).equals(content)).toBe(true);
    await expect(app.call('getFile', { id: first.id })).rejects.toMatchObject({ kind: 'not-found' });
  });

  it('removes ended backoff periods and keeps an open one, behind a row that a wrong clock wrote', async () => {
    const app = await withPorts();
    const now = app.clock.now();
    const period = { portId: 'out', pauses: 1, cause: { code: 'dns' }, startedAt: now };
    const rows = [{ ...period, startedAt: now + 9000 * dayMs }, period, { ...period, endedAt: now }];
    await app.store.write(async ({ q, t }) => void (await q.insert(t.backoffPeriods).values(rows)));
    await app.passDays(401);
    expect((await app.rowsOf('backoffPeriods')).map(({ endedAt }) => endedAt)).toEqual([null, null]);
  });

  it('counts what shorter periods remove, and gives a day to raise them again', async () => {
    const app = await withPorts();
    await app.queue('out', 'old');
    await app.passDays(20);
    await app.queue('out', 'newer');
    await app.passDays(5);
    await app.call('deletePort', { id: 'out' });
    const retention = { contentDays: 3, recordDays: 10 };
    const older = async (table) =>
      (await app.rowsOf(table)).filter(({ at }) => at < app.clock.now() - 9 * dayMs).length;
    expect(await app.call('previewRetention', retention)).toEqual({
      contents: 2,
      fileRecords: 1,
      logRows: 1 + (await older('applicationLog')),
      auditRows: 2,
    });

    await app.call('saveSettings', { retention });
    const { retentionGrace } = await app.call('getSystemStatus');
    expect(Date.parse(retentionGrace.until)).toBe(app.clock.now() + dayMs);
    await app.pass(hours(23));
    await app.call('saveSettings', { retention: retentionGrace.retention });
    expect((await app.call('getSystemStatus')).retentionGrace).toBeNull();
    await app.passDays(2);
    expect(await app.kept()).toEqual({ old: true, newer: true });

    await app.call('saveSettings', { retention });
    await app.pass(hours(25));
    expect(await app.kept()).toEqual({ newer: false });
  });

  it('acts on a shorter period a day later, over many batches, and gives the space back', async () => {
    const app = await withPorts();
    await Promise.all(numbered(600).map((name) => app.queue('out', name, randomBytes(30_000))));
    await app.passDays(3);
    await app.call('saveSettings', { retention: { contentDays: 2 } });
    await app.passDays(1);
    expect(await app.rowsOf('payloads')).toEqual([]);
    if (postgresUrl) return;
    const files = await Promise.all(
      ['breakwater.db', 'breakwater.db-wal'].map((name) => stat(join(app.store.dataDir, name))),
    );
    expect(files[0].size + files[1].size).toBeLessThan(3_000_000);
  });

  it('sweeps up old payload files that no row names, and what a killed backup left', async () => {
    const app = await withPorts();
    await app.queue('off', 'named', randomBytes(100_000));
    const [{ diskName }] = await app.rowsOf('payloads');
    const [named, old, fresh] = [diskName, randomUUID(), randomUUID()].map((name) => app.store.disk.pathOf(name));
    const held = join(app.store.dataDir, heldFolderName, randomUUID());
    for (const path of [old, fresh, held]) {
      await mkdir(dirname(path), { recursive: true });
      await writeFile(path, 'left behind');
    }
    const writtenAgo = (path, ms) => utimes(path, new Date(), new Date(app.clock.now() - ms));
    await Promise.all([writtenAgo(named, hours(25)), writtenAgo(old, hours(25)), writtenAgo(fresh, hours(23))]);
    await app.pass(5000);
    expect([named, old, fresh, dirname(held)].map((path) => existsSync(path))).toEqual([true, false, true, false]);
  });

  it('clears the half-written files of an instance that is gone, which can still come back', async () => {
    const app = await withPorts();
    const folders = ['gone', 'joining', 'main', 'live'].map((name) => incomingPath(app.store.dataDir, name));
    if (postgresUrl) await app.store.write((tx) => joinAs({ ...tx, instance: 'live' }, 'run-of-live', '0.0.0-test'));
    for (const folder of folders) {
      const part = join(folder, randomUUID());
      await mkdir(folder, { recursive: true });
      await writeFile(part, 'half');
      await utimes(folder, 0, 0);
      await utimes(part, 0, folder.endsWith('joining') ? new Date(app.clock.now()) : 0);
    }
    await app.pass(5000);
    expect(folders.map((folder) => existsSync(folder))).toEqual([false, true, true, Boolean(postgresUrl)]);

    const returned = new PayloadDisk(app.store.dataDir, 'gone', app.store.settings);
    expect(await returned.stage(bodyOf(randomBytes(100_000)))).toMatchObject({ size: 100_000 });
  });
});

describe('retention, when the clock is set ten years ahead', () => {
  const tenYearsMs = 3650 * dayMs;

  async function withOldFile() {
    const app = await withPorts();
    await app.queue('out', 'before');
    await app.passDays(30);
    return app;
  }

  it.each([
    [
      'while it runs',
      async (app) => {
        app.clock.jump(tenYearsMs);
        return app;
      },
    ],
    ['while it is stopped', async (app) => handlesOf(await app.restart(() => app.clock.jump(tenYearsMs)))],
  ])('%s, keeps each file for its real period', async (_, setAhead) => {
    let app = await setAhead(await withOldFile());
    await app.queue('out', 'after');
    await app.passDays(1);
    app = handlesOf(await app.restart());
    await app.passDays(58);
    expect(await app.kept()).toEqual({ before: true, after: true });
    expect(await app.rowsOf('transactionLog')).toHaveLength(2);
    await app.passDays(2);
    expect(await app.kept()).toEqual({ before: false, after: true });
    await app.passDays(30);
    expect(await app.kept()).toEqual({ before: false, after: false });
  });

  it('and then put right, goes on as before', async () => {
    const app = await withOldFile();
    for (const byMs of [tenYearsMs, -tenYearsMs]) {
      app.clock.jump(byMs);
      await app.pass(hours(1));
    }
    await app.passDays(59);
    expect(await app.kept()).toEqual({ before: true });
    await app.passDays(2);
    expect(await app.kept()).toEqual({ before: false });
  });

  it('leaves contents that are on disk and not yet recorded', async () => {
    const app = await withOldFile();
    const path = app.store.disk.pathOf((await app.store.disk.stage(bodyOf(randomBytes(100_000)))).diskName);
    await utimes(path, 0, new Date(app.clock.now()));
    app.clock.jump(tenYearsMs);
    await app.pass(hours(1));
    expect(existsSync(path)).toBe(true);
  });
});

describe('the disk watch', () => {
  it('logs a full disk once, over a restart, and its recovery once', async () => {
    let app = await backgroundApp();
    const lines = async () =>
      (await app.store.read.q.select().from(app.store.read.t.applicationLog))
        .map(({ entry }) => entry.code)
        .filter((code) => code.startsWith('disk'));
    await app.call('saveSettings', { storage: { minFreeBytes: Number.MAX_SAFE_INTEGER } });
    await app.pass(60_000);
    app = await app.restart();
    await app.pass(60_000);
    expect(await lines()).toEqual(['disk-low']);

    const topics = [];
    app.store.subscribe((change) => topics.push(...change.topics));
    await app.call('saveSettings', { storage: { minFreeBytes: 0 } });
    await app.pass(60_000);
    expect(await lines()).toEqual(['disk-low', 'disk-recovered']);
    expect(topics.filter((topic) => topic === 'system')).toHaveLength(1);
  });
});
