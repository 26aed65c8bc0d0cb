import { rm } from 'node:fs/promises';
import { describe, expect, test, vi } from 'vitest';
import { hours, httpRig, minutes, numbered } from '@/e2e/support/engine-rig';

const oneByOne = { automation: { concurrency: 1 } };
const bodies = (rig) => rig.partner.delivered.map(({ body }) => body.toString());

describe('one bad file', () => {
  test('is not the port’s fault, and ends as Error after about eleven hours with its bytes kept', async () => {
    const rig = await httpRig();
    rig.refuse((name) => name === 'a.txt');
    await rig.queue('a.txt', 'b.txt', 'c.txt');
    await rig.pass(hours(24));

    expect(rig.delivered().sort()).toEqual(['b.txt', 'c.txt']);
    expect(await rig.status()).toMatchObject({
      state: 'idle',
      send: { failures: 0, lastResult: 'partial' },
      files: { unsent: 0, error: 1 },
    });
    const [bad] = await rig.files();
    expect(bad).toMatchObject({ status: 'error', attempts: 8, hasContent: true, cause: { code: 'http-status' } });
    const triedAt = (await rig.tries({ fileId: bad.id })).map(
      ({ at }) => (Date.parse(at) - Date.parse(bad.createdAt)) / 60_000,
    );
    expect(triedAt).toEqual([0, 5, 15, 35, 75, 155, 315, 635]);
    expect(await rig.alerts()).toMatchObject([{ event: 'files.error', count: 1, names: ['a.txt'] }]);

    rig.accept();
    await rig.run('requeueFile', { id: bad.id });
    expect(bodies(rig)).toContain('contents of a.txt');
  });

  test('is suspect when it alone was refused, though it came last', async () => {
    const rig = await httpRig(oneByOne);
    rig.refuse((name) => name === 'b.txt', 422);
    await rig.queue('a.txt', 'b.txt');
    expect((await rig.files()).map(({ attempts }) => attempts)).toEqual([0, 1]);
  });

  test('goes last, and with no limit on attempts never becomes Error', async () => {
    const rig = await httpRig({
      automation: { concurrency: 1, maxAttempts: 0, send: 'scheduled', sendSchedule: { everySeconds: 300 } },
    });
    rig.refuse((name) => name === 'a.txt');
    await rig.queue('a.txt', 'b.txt');
    await rig.pass(minutes(5));
    await rig.queue('c.txt');
    await rig.pass(minutes(5));
    expect(rig.offers()).toEqual(['a.txt', 'b.txt', 'c.txt', 'a.txt']);
    await rig.pass(hours(48));
    expect((await rig.files())[0]).toMatchObject({ status: 'unsent', attempts: 11 });
  });

  test('loses no attempt in a cycle that meets a connection fault, which does count against the port', async () => {
    const rig = await httpRig();
    rig.refuse((name) => name === 'a.txt');
    await rig.queue('a.txt', 'b.txt');
    await rig.partner.stop();
    await rig.pass(minutes(15));
    expect((await rig.status()).state).toBe('paused');
    expect((await rig.files())[0].attempts).toBe(1);
  });
});

describe('an outage', () => {
  test.each([500, 400])('of %i for a day costs no file an attempt, and all go afterwards', async (status) => {
    const rig = await httpRig();
    rig.refuse(undefined, status);
    await rig.queue(...numbered(1000));
    await rig.pass(hours(24));
    expect(await rig.status()).toMatchObject({ state: 'paused', files: { unsent: 1000, error: 0 } });
    expect(rig.offers()).toHaveLength(9 * 20);
    expect((await rig.files()).every(({ attempts }) => attempts === 0)).toBe(true);

    rig.accept();
    await rig.pass(hours(12));
    expect(rig.delivered().sort()).toEqual(numbered(1000).sort());
    expect((await rig.status()).state).toBe('idle');
  });

  test('that begins in mid-cycle makes no file suspect', async () => {
    const rig = await httpRig(oneByOne);
    rig.refuse((name) => name !== 'a.txt');
    await rig.queue('a.txt', 'b.txt', 'c.txt');
    expect((await rig.status()).send).toMatchObject({ lastResult: 'partial', failures: 0 });
    await rig.pass(minutes(15));
    expect((await rig.status()).state).toBe('paused');
    expect((await rig.files()).map(({ attempts }) => attempts)).toEqual([0, 0, 0]);
  });

  test('is followed by one file, and then by more', async () => {
    const rig = await httpRig();
    await rig.queue(...numbered(40, 'early'));
    await rig.partner.stop();
    await rig.queue(...numbered(100));
    await rig.partner.start();
    const widths = [];
    let open = 0;
    rig.partner.script = async () => {
      widths.push(++open);
      await new Promise((resolve) => setTimeout(resolve, 20));
      open--;
    };
    await rig.pass(minutes(5));
    expect(widths.slice(0, 2)).toEqual([1, 1]);
    expect(Math.max(...widths)).toBeGreaterThan(4);
    expect(Math.max(...widths)).toBeLessThanOrEqual(16);
  });
});

describe('ten failures in a row', () => {
  test('are followed by ten of the least tried, from both ends', async () => {
    const rig = await httpRig();
    rig.refuse();
    await rig.queue(...numbered(40));
    await rig.pass(minutes(5));
    const indexes = rig.offers().map((name) => Number(name.match(/\d+/)[0]));
    expect(indexes.slice(10, 20)).toEqual([39, 10, 38, 11, 37, 12, 36, 13, 35, 14]);
    expect(indexes.slice(30)).toEqual([34, 15, 33, 16, 32, 17, 31, 18, 30, 19]);
  });

  test('cannot hide the good files behind them', async () => {
    const rig = await httpRig();
    rig.refuse((name) => name.startsWith('bad'));
    await rig.queue(...numbered(45, 'bad'), ...numbered(20, 'good'));
    expect(rig.delivered().sort()).toEqual(numbered(20, 'good').sort());
    expect(new Set(rig.offers()).size).toBe(rig.offers().length);
    expect((await rig.status()).send).toMatchObject({ lastResult: 'partial', failures: 0 });
  });
});

describe('files of one name', () => {
  const queueVersions = (rig, count) =>
    rig.queueTexts(Array.from({ length: count }, (_, version) => ['orders.edi', `v${version}`]));

  test('go one at a time, in order, in one cycle', async () => {
    const rig = await httpRig({ automation: { send: 'off' } });
    await queueVersions(rig, 600);
    await rig.save({ automation: { send: 'immediate' } });
    expect(bodies(rig)).toEqual(Array.from({ length: 600 }, (_, version) => `v${version}`));
    expect((await rig.call('listCycles', { portId: 'acme' })).items).toMatchObject([{ cycles: 1, succeeded: 600 }]);
  });

  test('wait for three failures of the one before, which then becomes Error', async () => {
    const rig = await httpRig();
    rig.partner.script = ({ body }) => (body.toString() === 'v0' ? { status: 422 } : undefined);
    await queueVersions(rig, 2);
    await rig.pass(minutes(5));
    expect(bodies(rig)).toEqual([]);
    await rig.pass(minutes(5));
    expect(bodies(rig)).toEqual(['v1']);
    expect(await rig.files()).toMatchObject([{ status: 'error', cause: { code: 'overtaken' } }, { status: 'success' }]);
    expect((await rig.status()).files).toMatchObject({ unsent: 0, error: 1, success: 1 });
  });

  test('keep their order in a manual send of the later one, which says why it did not go', async () => {
    const rig = await httpRig({ automation: { send: 'off' } });
    const [first, second] = await rig.queue('a.txt', 'a.txt');
    expect(await rig.send([second.id])).toMatchObject({ succeeded: 0, failed: 1, cause: { code: 'behind' } });
    expect(rig.delivered()).toEqual([]);
    expect(await rig.send([second.id, first.id])).toMatchObject({ succeeded: 2, failed: 0 });
  });

  test('that have gone are not said to wait behind a re-queued one', async () => {
    const rig = await httpRig();
    rig.partner.script = ({ body }) => (body.toString() === 'v0' ? { status: 422 } : undefined);
    await queueVersions(rig, 2);
    await rig.pass(minutes(10));
    await rig.save({ automation: { send: 'off' } });
    const [overtaken, delivered] = await rig.files();
    await rig.run('requeueFile', { id: overtaken.id, force: true });
    const [other] = await rig.queue('b.txt');
    const run = await rig.send([delivered.id, other.id]);
    expect([run.succeeded, run.failed, run.cause]).toEqual([1, 0, undefined]);
  });

  test('wait behind a suspect one without keeping the engine awake, and go when it is deleted', async () => {
    const rig = await httpRig();
    rig.refuse((name) => name === 'a.txt');
    const [first] = await rig.queue('a.txt', 'b.txt');
    rig.accept();
    await rig.queue('a.txt');
    expect((await rig.files()).at(-1).waiting.reason).toBe('behind');
    await rig.run('deleteFile', { id: first.id });
    expect(rig.delivered()).toEqual(['b.txt', 'a.txt']);
  });
});

test('a file whose contents are missing becomes Error, and the port is not blamed', async () => {
  const rig = await httpRig({ automation: { send: 'off' } });
  await rig.upload('large.bin', 'x'.repeat(100_000));
  await rig.upload('small.txt');
  await rm(rig.store.disk.directory, { recursive: true });
  await rig.save({ automation: { send: 'immediate' } });
  expect(await rig.files()).toMatchObject([
    { status: 'error', cause: { code: 'content-missing' } },
    { status: 'success' },
  ]);
  expect((await rig.status()).send).toMatchObject({ failures: 0, lastResult: 'success' });
});

test('a port whose partner hangs holds up no other, and a save with a new address frees it', async () => {
  const rig = await httpRig();
  rig.partner.script = ({ path }) => (path === '/in' ? 'hang' : undefined);
  await rig.upload('stuck.txt');
  await vi.waitFor(() => expect(rig.offers()).toEqual(['stuck.txt']), 10_000);

  await rig.call('createPort', { id: 'other', type: 'http', settings: { url: `${rig.partner.url}/other` } });
  await rig.call('queueFile', { portId: 'other', name: 'free.txt', body: ReadableStream.from([Buffer.from('x')]) });
  await vi.waitFor(() => expect(rig.delivered()).toEqual(['free.txt']), 10_000);
  expect((await rig.status()).state).toBe('running');

  await rig.save({ settings: { url: `${rig.partner.url}/fixed` } });
  expect(await rig.files()).toMatchObject([{ status: 'success', attempts: 0, possibleDuplicate: true }]);
});

test('a file that is deleted while its cycle runs is not sent', async () => {
  const rig = await httpRig(oneByOne);
  rig.partner.script = async () => {
    rig.accept();
    await rig.call('deleteFile', { id: (await rig.files())[1].id });
  };
  await rig.queue('a.txt', 'b.txt', 'c.txt');
  expect(rig.delivered()).toEqual(['a.txt', 'c.txt']);
  expect((await rig.status()).files).toMatchObject({ unsent: 0, success: 2 });
});
