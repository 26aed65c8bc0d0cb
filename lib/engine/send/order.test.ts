import { readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { hours, httpRig, minutes, numbered, portRig } from '@/e2e/support/engine-rig';
import { scratchDir } from '@/e2e/support/test-store';
import { startBlockageWatch } from '@/lib/alerts/blockage-watch';

const versions = (count, name = 'orders.edi') => Array.from({ length: count }, (_, version) => [name, `v${version}`]);
const bodies = (rig) => rig.partner.delivered.map(({ body }) => body.toString());
const reasons = async (rig) => (await rig.files({ status: 'unsent' })).map(({ waiting }) => waiting.reason);
const refuseBody = (rig, text) => {
  rig.partner.script = ({ body }) => (body.toString() === text ? { status: 422 } : undefined);
};

/** The partner has not collected these names. */
async function folderRig(...names) {
  const sendPath = await scratchDir();
  for (const name of names) await writeFile(join(sendPath, name), 'yesterday');
  const rig = await portRig({ type: 'folder', settings: { sendPath } });
  return { ...rig, sendPath, there: () => readdir(sendPath), collect: (name) => rm(join(sendPath, name)) };
}

function watchingBlockages(rig) {
  const watch = startBlockageWatch({ store: rig.store, onFault: (error) => rig.faults.push(error) });
  onTestFinished(watch.stop);
  return {
    pass: (ms) => rig.clock.advance(ms, () => rig.engine.idle().then(watch.idle)),
    alerts: async () => (await rig.alerts()).filter(({ event }) => event === 'files.blocked'),
  };
}

describe('a name that is taken', () => {
  test('makes the file wait at no cost, with one log row, while the port goes on', async () => {
    const rig = await folderRig('daily.csv');
    const [{ id }] = await rig.queue('daily.csv');
    await rig.pass(hours(12));
    await rig.queue('order.edi');
    expect(await rig.there()).toEqual(['daily.csv', 'order.edi']);
    expect(await rig.send()).toMatchObject({ succeeded: 0, failed: 1, cause: { code: 'name-taken' } });
    expect(await rig.status()).toMatchObject({ state: 'idle', send: { failures: 0, lastResult: 'success' } });
    expect(await rig.call('getFile', { id })).toMatchObject({
      attempts: 0,
      waiting: { reason: 'name-taken', until: '2027-03-01T20:05:00.000Z' },
    });
    expect(await rig.tries({ fileId: id })).toHaveLength(1);

    await rig.collect('daily.csv');
    await rig.pass(minutes(5));
    expect(await readFile(join(rig.sendPath, 'daily.csv'), 'utf8')).toBe('contents of daily.csv');
  });

  test('delivers a resend that finds its own bytes, and makes one that finds others wait', async () => {
    const rig = await folderRig();
    const [{ id }] = await rig.queue('daily.csv');
    await rig.run('resendFile', { id });
    expect((await rig.files())[1]).toMatchObject({ status: 'success', possibleDuplicate: false });
    await writeFile(join(rig.sendPath, 'daily.csv'), 'other');
    await rig.run('resendFile', { id });
    expect(await reasons(rig)).toEqual(['name-taken']);
  });

  test('alerts after an hour, once for each blockage, however many wait behind it', async () => {
    const rig = await folderRig('daily.csv');
    const { pass, alerts } = watchingBlockages(rig);
    await pass(minutes(7));
    await rig.queue('daily.csv');
    await pass(hours(1) - 1);
    expect(await alerts()).toEqual([]);
    await pass(1);
    expect(await alerts()).toMatchObject([{ count: 1, names: ['daily.csv'], cause: { code: 'name-taken' } }]);
    await rig.queueTexts([...versions(3, 'daily.csv'), ['daily.csv.done', '']]);
    await pass(hours(5));
    expect(await alerts()).toHaveLength(1);
    await rig.collect('daily.csv');
    await pass(hours(2));
    expect(await alerts()).toHaveLength(2);
  });
});

describe('a marker', () => {
  test.each(['pay.xml.done', 'pay.ok', 'pay.RDY', 'pay.xml.trg', 'pay.flg', 'pay.ctl'])(
    '%s waits for its file',
    async (marker) => {
      const rig = await folderRig('pay.xml');
      await rig.queue('pay.xml', marker, 'pay-2.done', 'pa.done', 'pay.xml.sum');
      expect(await reasons(rig)).toEqual(['name-taken', 'behind']);
      expect(await rig.send([(await rig.files())[1].id])).toMatchObject({ succeeded: 0, cause: { code: 'behind' } });
      await rig.collect('pay.xml');
      await rig.pass(minutes(5));
      expect(await reasons(rig)).toEqual([]);
    },
  );

  test('goes in the same cycle as its file, and only after it', async () => {
    const rig = await httpRig();
    const names = numbered(100).flatMap((name) => [name, `${name}.done`]);
    const early = [];
    rig.partner.script = async ({ name }) => {
      if (!name.endsWith('.done')) await new Promise((resolve) => setTimeout(resolve, 2));
      else if (!rig.delivered().includes(name.slice(0, -5))) early.push(name);
    };
    await rig.queue(...names);
    expect(early).toEqual([]);
    expect((await rig.call('listCycles', { portId: 'acme' })).items).toMatchObject([{ cycles: 1, succeeded: 200 }]);
  });

  test('waits behind a file in Error, with an alert, until that is deleted', async () => {
    const rig = await httpRig();
    const { pass, alerts } = watchingBlockages(rig);
    rig.refuse((name) => name === 'pay.xml', 422);
    const [, { id }] = await rig.queue('other.txt', 'pay.xml', 'pay.done');
    await pass(hours(24));
    expect(await rig.status()).toMatchObject({ state: 'idle', files: { unsent: 1, error: 1 } });
    expect(await alerts()).toMatchObject([{ names: ['pay.done'], cause: { code: 'behind' } }]);
    await rig.run('deleteFile', { id });
    expect(rig.delivered()).toEqual(['other.txt', 'pay.done']);
  });

  test('whose file is in Error does not hold up the next day’s', async () => {
    const rig = await httpRig({ automation: { send: 'off' } });
    const day = (name) => [
      ['pay.xml', name],
      ['pay.done', `${name} done`],
    ];
    const [{ id }] = await rig.queueTexts(day('Monday'));
    await rig.run('setFileAside', { id });
    await rig.save({ automation: { send: 'immediate' } });
    await rig.queueTexts(day('Tuesday'));
    expect(bodies(rig)).toEqual(['Tuesday', 'Tuesday done']);
    expect((await rig.files({ status: 'error' })).map(({ cause }) => cause.code)).toEqual(['set-aside', 'overtaken']);
  });
});

describe('an old version', () => {
  test.each([500, 502])('is not overtaken in an outage of %i, which raises no blockage alert', async (status) => {
    const rig = await httpRig();
    const { pass, alerts } = watchingBlockages(rig);
    rig.partner.script = () => (rig.partner.delivered.length > 0 ? { status } : undefined);
    await rig.queueTexts(versions(30));
    await pass(hours(5));
    rig.accept();
    await pass(hours(5));
    expect(bodies(rig)).toEqual(versions(30).map(([, text]) => text));
    expect(await alerts()).toEqual([]);
  });

  test('is Error as soon as the one that overtook it may have landed', async () => {
    const rig = await httpRig();
    rig.partner.script = ({ body }) => (body.toString() === 'v0' ? { status: 422 } : 'reset');
    const [{ id }] = await rig.queueTexts(versions(2));
    await rig.pass(minutes(10));
    expect(await rig.files()).toMatchObject([{ status: 'error', cause: { code: 'overtaken' } }, { status: 'unsent' }]);
    await expect(rig.run('requeueFile', { id })).rejects.toMatchObject({ code: 'file-superseded' });
  });

  test('is re-queued only with force, and a bulk re-queue leaves it out and says so', async () => {
    const rig = await httpRig({ automation: { maxAttempts: 1 } });
    refuseBody(rig, 'v0');
    const [{ id }] = await rig.queueTexts([...versions(1), ['other.edi', 'v0'], ['good.edi', 'good']]);
    await rig.queueTexts([['orders.edi', 'v1']]);
    rig.accept();
    await expect(rig.run('requeueFile', { id })).rejects.toMatchObject({ kind: 'conflict', code: 'file-superseded' });
    expect(await rig.run('requeueFiles', { portId: 'acme' })).toEqual({ count: 1, superseded: 1 });
    expect(rig.delivered()).toEqual(['good.edi', 'orders.edi', 'other.edi']);
    await rig.run('requeueFile', { id, force: true });
    expect(bodies(rig).at(-1)).toBe('v0');
    expect((await rig.status()).files).toMatchObject({ unsent: 0, error: 0 });
  });

  test('that is re-queued while the cycle runs still goes before the newer one', async () => {
    const rig = await httpRig({ automation: { send: 'off', concurrency: 1 } });
    const [{ id }] = await rig.queueTexts([
      ['orders.edi', 'v0'],
      ['other.edi', 'other'],
      ['orders.edi', 'v1'],
    ]);
    await rig.run('setFileAside', { id });
    rig.partner.script = async () => {
      rig.accept();
      await rig.call('requeueFile', { id });
    };
    await rig.save({ automation: { send: 'immediate' } });
    expect(bodies(rig)).toEqual(['other', 'v0', 'v1']);
  });
});
