import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { describe, expect, test } from 'vitest';
import { handleOf, hours, httpRig, minutes, numbered, pausedRig, seconds } from '@/e2e/support/engine-rig';
import { testApp } from '@/e2e/support/test-app';
import { freshLocation } from '@/e2e/support/test-store';

describe('entering', () => {
  test('the third failed cycle pauses the port, with one warning and one row for each cycle', async () => {
    const rig = await httpRig();
    await rig.partner.stop();
    await rig.queue(...numbered(50));
    await rig.pass(minutes(5));
    expect(await rig.status()).toMatchObject({
      state: 'idle',
      send: { failures: 2, lastResult: 'failed' },
      backoff: [],
    });

    await rig.pass(minutes(5));
    const resumeAt = '2027-03-01T09:10:00.000Z';
    expect(await rig.status()).toMatchObject({
      state: 'paused',
      send: { lastResult: 'failed', lastRunAt: '2027-03-01T08:10:00.000Z', nextRunAt: resumeAt },
      backoff: [{ instance: 'main', failures: 3, resumeAt, cause: { code: 'connection-refused' } }],
      files: { unsent: 50, error: 0 },
    });
    expect((await rig.tries()).map(({ result, fileId, cause }) => [result, fileId, cause.code])).toEqual(
      Array(3).fill(['failed', null, 'connection-refused']),
    );
    expect(await rig.log({ level: 'warning' })).toMatchObject([
      { code: 'backoff-paused', message: expect.stringContaining('3 times') },
    ]);
    expect((await rig.files()).every(({ attempts }) => attempts === 0)).toBe(true);
  });

  test('the whole ladder, up to twelve hours', async () => {
    const rig = await pausedRig();
    const steps = [];
    for (let step = 0; step < 13; step++) {
      const pause = await rig.pauseMinutes();
      steps.push([(await rig.status()).backoff[0].failures, pause]);
      await rig.pass(minutes(pause));
    }
    expect(steps.map(([failures]) => failures)).toEqual([3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
    expect(steps.map(([, pause]) => pause)).toEqual([60, 120, 180, 240, 300, 360, 420, 480, 540, 600, 660, 720, 720]);
    expect(await rig.log({ level: 'warning' })).toHaveLength(14);
    expect((await rig.alerts()).map(({ event }) => event)).toEqual(['backoff.entered']);
  });

  test('a day of refused connections costs nine tries, whatever the backlog', async () => {
    const rig = await httpRig();
    await rig.partner.stop();
    const refusals = [];
    const watch = ({ socket }) => socket.on('error', ({ port }) => refusals.push(port));
    subscribe('net.client.socket', watch);
    await rig.queue(...numbered(10_000));
    await rig.pass(hours(24));
    unsubscribe('net.client.socket', watch);
    expect(refusals).toEqual(Array(9).fill(rig.partner.tcpPort));
    expect(await rig.tries()).toHaveLength(9);
  });

  test('a port overrides the global policy', async () => {
    const rig = await httpRig({ backoffPolicy: { stepSeconds: 120 } });
    await rig.run('saveSettings', { backoffPolicy: { threshold: 1, stepSeconds: 600, maxSeconds: 180 } });
    await rig.partner.stop();
    await rig.queue('a.txt');
    expect(await rig.pauseMinutes()).toBe(2);
    await rig.pass(minutes(2));
    expect(await rig.pauseMinutes()).toBe(3);
  });

  test('failed receives pause a port too, and one that works ends that backoff', async () => {
    const rig = await httpRig({ automation: { receiveSchedule: { everySeconds: 60 } } });
    await rig.partner.stop();
    await rig.pass(minutes(11));
    expect(await rig.status()).toMatchObject({ state: 'paused', receive: { lastResult: 'failed' } });
    await rig.partner.start();
    await rig.pass(hours(1));
    expect(await rig.status()).toMatchObject({ state: 'idle', receive: { lastResult: 'success' } });
  });

  test('a healthy receive does not hide failing sends', async () => {
    const rig = await httpRig({ automation: { receiveSchedule: { everySeconds: 60 } } });
    rig.refuse();
    await rig.queue('a.txt');
    await rig.pass(minutes(10));
    expect(await rig.status()).toMatchObject({ state: 'paused', receive: { lastResult: 'success' } });
  });
});

describe('staying', () => {
  test('a paused port is skipped in both directions, and still takes files', async () => {
    const rig = await pausedRig({ automation: { receiveSchedule: { everySeconds: 900 } } });
    await rig.partner.start();
    await rig.queue('d.txt');
    await rig.pass(minutes(60) - 1);
    expect(rig.partner.connections).toBe(0);
    expect(await rig.tries()).toHaveLength(3);
    expect((await rig.files())[3].waiting).toEqual({ reason: 'paused', until: '2027-03-01T09:10:00.000Z' });

    await rig.pass(1);
    expect(rig.partner.requests.map(({ method }) => method)).toEqual(['POST', 'POST', 'POST', 'POST', 'GET']);
  });

  test('a failed manual run, an empty receive, a test and a refused save change only the cause shown', async () => {
    const rig = await pausedRig();
    const before = await rig.status();
    expect(await rig.send()).toMatchObject({ succeeded: 0, failed: 3, cause: { code: 'connection-refused' } });
    await rig.partner.start();
    rig.refuse();
    expect(await rig.send()).toMatchObject({ succeeded: 0, failed: 3 });
    expect(await rig.receive()).toMatchObject({ succeeded: 0, failed: 0 });
    await rig.run('testPort', { id: 'acme' });
    await expect(rig.save({ automation: { maxAttempts: -1 } })).rejects.toMatchObject({ kind: 'invalid' });
    const after = await rig.status();
    const cause = expect.objectContaining({ httpStatus: 500 });
    expect(after.backoff).toEqual([{ ...before.backoff[0], cause }]);
    expect(after.condition).toEqual({ ...before.condition, cause });
    expect(after.send).toEqual({ ...before.send, manualRun: { result: 'failed', at: before.send.lastRunAt } });
    expect((await rig.files()).map(({ attempts }) => attempts)).toEqual([0, 0, 0]);
  });

  test('it survives a restart', async () => {
    const location = await freshLocation();
    const rig = await pausedRig({}, location);
    const before = await rig.status();
    await rig.engine.stop(0);
    await rig.store.close();

    const again = handleOf(await testApp({ engine: true, clock: rig.clock, ...location }), rig.clock, 'acme');
    await again.pass(0);
    expect(await again.status()).toEqual(before);
    await again.pass(hours(1));
    expect(await again.pauseMinutes()).toBe(120);
  });

  test('after a partial cycle it is still in backoff but no longer skipped', async () => {
    const rig = await pausedRig();
    await rig.partner.start();
    rig.refuse((name) => name === 'a.txt');
    await rig.pass(hours(1));
    expect(await rig.status()).toMatchObject({
      state: 'paused',
      send: { lastResult: 'partial' },
      backoff: [{ resumeAt: null }],
    });
    await rig.pass(minutes(5));
    expect(await rig.status()).toMatchObject({ state: 'paused', backoff: [{ failures: 3, resumeAt: null }] });
    await rig.queue('d.txt');
    expect(rig.delivered()).toContain('d.txt');
    expect((await rig.status()).state).toBe('idle');
  });

  test('with nothing to send when the pause ends, it takes three failures to begin the next one', async () => {
    const rig = await pausedRig();
    await rig.run('deleteFiles', { portId: 'acme' });
    await rig.pass(hours(1));
    expect((await rig.status()).backoff).toMatchObject([{ resumeAt: null }]);
    await rig.queue('d.txt');
    await rig.pass(minutes(5));
    expect(await rig.pauseMinutes()).toBeNull();
    await rig.pass(minutes(5));
    expect(await rig.pauseMinutes()).toBe(120);
  });
});

describe('leaving', () => {
  const ways = {
    'manual-send': async (rig) => rig.send([(await rig.files())[1].id]),
    'manual-receive': (rig) => {
      rig.partner.offered = { name: 'reply.txt', bytes: Buffer.from('reply') };
      return rig.receive();
    },
    saved: (rig) => rig.save(),
    'automated-send': (rig) => rig.pass(hours(2)),
  };

  test.each(Object.keys(ways))('%s ends it, sends the backlog at once and resets the delay', async (reason) => {
    const rig = await pausedRig();
    await rig.pass(hours(1));
    await rig.partner.start();
    await ways[reason](rig);
    expect(await rig.status()).toMatchObject({ state: 'idle', backoff: [], files: { unsent: 0, success: 3 } });
    expect(await rig.log({ level: 'info' })).toMatchObject([{ code: 'backoff-ended' }]);
    expect(await rig.alerts()).toMatchObject([
      { event: 'backoff.entered' },
      { event: 'backoff.ended', reason, filesWaited: 3 },
      { event: 'incident.resolved', reason: 'recovered', filesWaited: 3 },
    ]);

    await rig.partner.stop();
    await rig.queue('d.txt');
    await rig.pass(minutes(10));
    expect(await rig.pauseMinutes()).toBe(60);
  });

  test('a save with send off sends nothing', async () => {
    const rig = await pausedRig();
    await rig.partner.start();
    await rig.save({ automation: { send: 'off' } });
    expect(await rig.status()).toMatchObject({ state: 'idle', files: { unsent: 3 } });
  });

  test('under Scheduled Send, a save sends only the files whose time has passed', async () => {
    const rig = await httpRig({ automation: { send: 'scheduled', sendSchedule: { cron: '0 9 * * *' } } });
    await rig.partner.stop();
    await rig.queue('today.txt');
    await rig.pass(minutes(70));
    expect(await rig.pauseMinutes()).toBe(60);
    await rig.queue('tomorrow.txt');
    await rig.partner.start();
    await rig.save();
    expect(rig.delivered()).toEqual(['today.txt']);
    await rig.pass(hours(24));
    expect(rig.delivered()).toEqual(['today.txt', 'tomorrow.txt']);
  });

  test('a cycle that began before a save counts for nothing', async () => {
    const rig = await httpRig({ backoffPolicy: { threshold: 1 } });
    rig.partner.script = async () => {
      rig.accept();
      await rig.call('savePort', { id: 'acme' });
      return { status: 500 };
    };
    await rig.queue('a.txt');
    expect(await rig.log({ level: 'warning' })).toEqual([]);
    expect(rig.delivered()).toEqual(['a.txt']);
  });
});

describe('the retry interval', () => {
  test('new files do not hurry it', async () => {
    const rig = await httpRig();
    rig.refuse();
    await rig.queue('a.txt');
    rig.accept();
    await rig.queue('b.txt');
    await rig.pass(minutes(5) - 1);
    expect(rig.delivered()).toEqual([]);
    await rig.pass(1);
    expect(rig.delivered()).toEqual(['a.txt', 'b.txt']);
  });

  test('it does not wait for tomorrow’s schedule', async () => {
    const daily = { cron: '0 17 * * *', timeZone: 'Asia/Shanghai' };
    const rig = await httpRig({ automation: { send: 'scheduled', sendSchedule: daily, receiveSchedule: daily } });
    await rig.partner.stop();
    await rig.queue('a.txt');
    await rig.pass(hours(1));
    await rig.partner.start();
    await rig.pass(minutes(5));
    expect(await rig.status()).toMatchObject({
      send: { lastResult: 'success', nextRunAt: '2027-03-02T09:00:00.000Z' },
      receive: { lastResult: 'success', nextRunAt: '2027-03-02T09:00:00.000Z' },
    });
  });

  test('a longer Retry-After replaces it, is shown, and never alters a pause', async () => {
    const rig = await httpRig({ backoffPolicy: { stepSeconds: 60 } });
    rig.refuse(undefined, 429, { 'retry-after': '1200' });
    await rig.queue('a.txt', 'b.txt');
    expect((await rig.status()).send).toMatchObject({
      nextRunAt: '2027-03-01T08:20:00.000Z',
      lastCause: { retryAfterSeconds: 1200 },
    });
    await rig.pass(minutes(40));
    expect(rig.offers()).toEqual(['a.txt', 'a.txt', 'a.txt']);
    rig.accept();
    await rig.pass(seconds(60));
    expect(rig.delivered()).toEqual(['a.txt', 'b.txt']);
  });

  test('a save clears Retry-After', async () => {
    const rig = await httpRig();
    rig.refuse(undefined, 503, { 'retry-after': '3000' });
    await rig.queue('a.txt');
    rig.accept();
    await rig.save();
    expect(rig.delivered()).toEqual(['a.txt']);
  });
});
