import { appendFile, mkdir, readdir, truncate, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { handleOf, hours, httpRig, minutes, numbered, portRig, seconds } from '@/e2e/support/engine-rig';
import { scratchDir } from '@/e2e/support/test-store';

async function folderRig(settings = {}, automation = {}) {
  const source = await scratchDir();
  const rig = await portRig({
    type: 'folder',
    settings: { receivePath: source, ...settings },
    automation: { receiveSchedule: { everySeconds: 60 }, ...automation },
  });
  return {
    ...rig,
    source,
    /** Its time is by the fake clock. */
    async put(name, contents = name, ageMs = minutes(1)) {
      await writeFile(join(source, name), contents);
      const at = new Date(rig.clock.now() - ageMs);
      await utimes(join(source, name), at, at);
    },
    names: async () => (await rig.files()).map(({ name }) => name),
  };
}

const contentsOf = async (rig) =>
  Promise.all((await rig.files()).map(async ({ id }) => text((await rig.call('downloadFile', { id })).body)));

describe('each version is taken once', () => {
  test('with keep, also when other bytes of the same size replace it', async () => {
    const rig = await folderRig();
    await rig.put('ORDERS.edi', 'first');
    await rig.pass(minutes(3));
    await rig.put('ORDERS.edi', 'other');
    await rig.pass(minutes(3));
    expect(await contentsOf(rig)).toEqual(['first', 'other']);
    expect(await readdir(rig.source)).toEqual(['ORDERS.edi']);
  });

  test('with delete, and the same file put there again is a new one', async () => {
    const rig = await folderRig({ afterReceive: 'delete' });
    for (const _ of [1, 2]) {
      await rig.put('ORDERS.edi', 'same');
      await rig.pass(minutes(2));
      expect(await readdir(rig.source)).toEqual([]);
    }
    expect(await contentsOf(rig)).toEqual(['same', 'same']);
  });

  test('of many, oldest first, by the mask', async () => {
    const rig = await folderRig({ fileMask: '*.TXT' });
    const names = numbered(1500);
    for (const [index, name] of names.entries()) await rig.put(name, name, hours(1) - seconds(index));
    await rig.put('other.xml');
    await rig.pass(minutes(3));
    expect((await rig.status()).files.received).toBe(1500);
    expect(await rig.names()).toEqual(names.slice(-1000));
  });

  test('from a URL, where the same bytes as last time are no file', async () => {
    const rig = await httpRig({ automation: { receiveSchedule: { everySeconds: 60 } } });
    for (const [name, contents] of [
      ['one.txt', 'A'],
      ['two.txt', 'A'],
      ['three.txt', 'B'],
      ['four.txt', 'A'],
    ]) {
      rig.partner.offered = { name, bytes: Buffer.from(contents) };
      await rig.pass(minutes(2));
    }
    expect(await contentsOf(rig)).toEqual(['A', 'B', 'A']);
  });
});

describe('settling', () => {
  test('a file that still grows is left until it has stopped', async () => {
    const rig = await folderRig({ settleSeconds: 90 });
    await rig.put('big.csv', 'a', -hours(1));
    for (const more of 'bcd') {
      await rig.pass(minutes(1));
      await appendFile(join(rig.source, 'big.csv'), more);
      await utimes(join(rig.source, 'big.csv'), new Date(rig.clock.now()), new Date(rig.clock.now()));
    }
    expect(await rig.names()).toEqual([]);
    await rig.pass(minutes(3));
    expect(await contentsOf(rig)).toEqual(['abcd']);
  });

  test('a daily run comes back for a file that had only just arrived', async () => {
    const rig = await folderRig({}, { receiveSchedule: { cron: '0 9 * * *' } });
    await rig.pass(hours(1) - seconds(1));
    await rig.put('late.txt', 'late', 0);
    await rig.pass(seconds(10));
    expect(await rig.names()).toEqual(['late.txt']);
    expect((await rig.status()).receive.nextRunAt).toBe('2027-03-02T09:00:00.000Z');
  });

  test('a manual receive honours it', async () => {
    const rig = await folderRig({}, { receiveSchedule: null });
    await rig.put('new.txt', 'new', 0);
    expect(await rig.receive()).toMatchObject({ succeeded: 0, failed: 0 });
    await rig.pass(seconds(5));
    expect(await rig.receive()).toMatchObject({ succeeded: 1, failed: 0 });
  });
});

test('the files that are already there can be skipped, and are never deleted', async () => {
  const rig = await folderRig({ afterReceive: 'delete' });
  await rig.put('old.txt');
  await rig.put('changes.txt');
  expect(await rig.run('skipExistingFiles', { portId: 'acme' })).toMatchObject({ succeeded: 2 });
  await rig.put('changes.txt', 'a later version');
  await rig.pass(minutes(2));
  expect(await rig.names()).toEqual(['changes.txt']);
  expect(await readdir(rig.source)).toEqual(['old.txt']);
});

test('a file that cannot be fetched loses attempts, ends as Error, and comes when re-queued', async () => {
  const rig = await folderRig({}, { maxAttempts: 3 });
  await rig.run('saveSettings', { storage: { maxFileBytes: 10 } });
  await rig.put('a-large.txt', 'more than ten bytes');
  await rig.put('b.txt');
  await rig.pass(minutes(1) + seconds(5));
  expect((await rig.status()).receive).toMatchObject({ lastResult: 'partial', failures: 0 });
  await rig.pass(hours(2));
  expect(await rig.tries({ result: 'failed' })).toHaveLength(3);
  const [failed] = await rig.files({ status: 'error' });
  expect(failed).toMatchObject({ name: 'a-large.txt', attempts: 3, cause: { code: 'too-large' } });

  await rig.run('saveSettings', { storage: { maxFileBytes: 100 } });
  await rig.run('requeueFile', { id: failed.id });
  await rig.pass(seconds(5));
  expect((await rig.status()).files).toMatchObject({ error: 0, received: 2 });
});

test('files that failed go last, so that a bad batch hides a good file for one cycle at most', async () => {
  const rig = await folderRig({}, { concurrency: 1 });
  await rig.run('saveSettings', { storage: { maxFileBytes: 10 } });
  for (const name of numbered(20)) await rig.put(name, 'more than ten bytes', hours(1));
  await rig.put('good.txt');
  await rig.pass(minutes(6) + seconds(5));
  expect(await rig.names()).toEqual(['good.txt']);
});

test('a missing source folder is a failed cycle', async () => {
  const source = join(await scratchDir(), 'unmounted');
  const rig = await folderRig({ receivePath: source });
  await rig.pass(minutes(11));
  expect((await rig.status()).backoff).toMatchObject([{ cause: { code: 'path-missing' } }]);
  await mkdir(source);
  await rig.pass(hours(1));
  expect((await rig.status()).state).toBe('idle');
});

test('with our own disk nearly full, the source is left alone, no port is blamed, and it recovers', async () => {
  const rig = await folderRig({ afterReceive: 'delete' });
  await rig.run('saveSettings', { storage: { minFreeBytes: Number.MAX_SAFE_INTEGER } });
  await rig.put('a.txt');
  await rig.pass(minutes(20));
  expect(await rig.status()).toMatchObject({ state: 'idle', receive: { failures: 0, lastResult: null } });
  expect(await rig.receive()).toMatchObject({ succeeded: 0, cause: { code: 'disk-full' } });
  expect(await readdir(rig.source)).toEqual(['a.txt']);
  await rig.run('saveSettings', { storage: { minFreeBytes: 0 } });
  await rig.pass(seconds(10));
  expect(await rig.names()).toEqual(['a.txt']);
});

test('a file too large for the free space holds up no other, shows why, and loses no attempt', async () => {
  const rig = await folderRig({ settleSeconds: 0 }, { concurrency: 1, maxAttempts: 1 });
  const { freeBytes } = await rig.store.disk.space();
  await rig.run('saveSettings', { storage: { maxFileBytes: 4 * freeBytes } });
  await rig.put('a-large.bin');
  await truncate(join(rig.source, 'a-large.bin'), 2 * freeBytes);
  await utimes(join(rig.source, 'a-large.bin'), 1, 1);
  await rig.put('b.txt');
  await rig.pass(minutes(12));
  expect(await rig.files()).toMatchObject([{ name: 'b.txt', status: 'received' }]);
  expect(await rig.tries({ result: 'failed' })).toMatchObject(
    Array(3).fill({ fileName: 'a-large.bin', cause: { code: 'disk-full' } }),
  );
  expect((await rig.status()).receive.failures).toBe(0);
});

test('a forwarded file waits on a port in backoff while the first port goes on', async () => {
  const target = await httpRig();
  const source = await scratchDir();
  await target.run('createPort', {
    id: 'inbox',
    type: 'folder',
    settings: { receivePath: source, afterReceive: 'delete', settleSeconds: 0 },
    automation: { receiveSchedule: { everySeconds: 60 }, forwardTo: 'acme' },
  });
  const inbox = handleOf(target, target.clock, 'inbox');
  await target.partner.stop();
  const large = 'x'.repeat(100_000);
  for (const [name, contents] of [
    ['small.txt', 'small'],
    ['large.txt', large],
  ]) {
    await writeFile(join(source, name), contents);
    await target.pass(minutes(15));
  }
  expect(await inbox.status()).toMatchObject({ state: 'idle', files: { received: 2 } });
  expect(await target.status()).toMatchObject({ state: 'paused', files: { unsent: 2 } });
  expect((await target.files()).map(({ origin }) => origin.fileId)).toEqual((await inbox.files()).map(({ id }) => id));

  await inbox.run('deleteFiles', { portId: 'inbox' });
  await target.partner.start();
  await target.save();
  expect(target.partner.delivered.map(({ body }) => body.toString())).toEqual(['small', large]);
});
