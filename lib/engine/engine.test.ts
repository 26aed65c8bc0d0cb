import { describe, expect, test, vi } from 'vitest';
import { retireRun } from '@/db/instances';
import { loadPort } from '@/db/ports/load';
import { handleOf, hours, httpRig, minutes, pausedRig, seconds } from '@/e2e/support/engine-rig';
import { testApp } from '@/e2e/support/test-app';
import { freshLocation } from '@/e2e/support/test-store';

const untilOffered = (rig) => vi.waitFor(() => expect(rig.offers()).not.toEqual([]), 10_000);

async function restart(rig, location) {
  await rig.engine.stop(0);
  await rig.store.close();
  return async () => {
    const again = handleOf(await testApp({ engine: true, clock: rig.clock, ...location }), rig.clock, 'acme');
    await again.pass(0);
    return again;
  };
}

describe('a hold', () => {
  test('takes files, makes no connection, counts no failure and ends by itself', async () => {
    const rig = await httpRig({ automation: { receiveSchedule: { everySeconds: 600 } } });
    await rig.run('holdPort', {
      id: 'acme',
      from: '2027-03-01T08:05:00Z',
      until: '2027-03-01T12:00:00Z',
      reason: 'Maintenance',
    });
    await rig.queue('before.txt');
    await rig.pass(minutes(5));
    await rig.partner.stop();
    await rig.queue('during.txt');
    await rig.pass(hours(3));
    expect(await rig.status()).toMatchObject({
      state: 'held',
      send: { failures: 0, nextRunAt: '2027-03-01T12:00:00.000Z' },
    });
    expect(await rig.tries()).toHaveLength(1);
    await rig.partner.start();
    await rig.pass(minutes(55));
    expect(rig.delivered()).toEqual(['before.txt', 'during.txt']);
  });

  test('does not stop a manual send', async () => {
    const rig = await httpRig();
    await rig.run('holdPort', { id: 'acme', until: '2027-03-01T12:00:00Z', reason: 'Maintenance' });
    await rig.queue('a.txt');
    expect(await rig.send()).toMatchObject({ succeeded: 1, failed: 0 });
  });
});

describe('a shutdown', () => {
  test('lets a transfer finish within the grace period, and starts no other', async () => {
    const rig = await httpRig();
    let stopped: Promise<void>;
    rig.partner.script = () => {
      stopped = rig.engine.stop(seconds(20));
    };
    await rig.queue('a.txt', 'b.txt');
    await stopped;
    expect(await rig.files()).toMatchObject([{ status: 'success', possibleDuplicate: false }, { status: 'unsent' }]);
  });

  test('that cuts a transfer off costs nothing, and the file goes again with the same key, marked', async () => {
    const location = await freshLocation();
    const rig = await httpRig({ backoffPolicy: { threshold: 1 } }, location);
    rig.partner.script = () => 'hang';
    const { id } = await rig.upload('a.txt');
    await untilOffered(rig);
    await rig.upload('b.txt');
    const startAgain = await restart(rig, location);
    rig.accept();
    const again = await startAgain();
    expect(await again.files()).toMatchObject([
      { status: 'success', attempts: 0, possibleDuplicate: true },
      { status: 'success', possibleDuplicate: false },
    ]);
    expect(rig.partner.requests.slice(0, 2).map(({ headers }) => headers['idempotency-key'])).toEqual([id, id]);
    expect(await again.tries({ result: 'failed' })).toEqual([]);
  });

  test('over a scheduled time makes the missed run happen once, at the start', async () => {
    const location = await freshLocation();
    const rig = await httpRig({ automation: { receiveSchedule: { cron: '*/30 * * * *' } } }, location);
    const startAgain = await restart(rig, location);
    await rig.clock.advance(hours(5) + minutes(10));
    const again = await startAgain();
    expect(rig.partner.requests).toHaveLength(1);
    expect((await again.status()).receive.nextRunAt).toBe('2027-03-01T13:30:00.000Z');
  });
});

test('a run that was taken for dead cannot write to its port', async () => {
  const rig = await httpRig({ backoffPolicy: { threshold: 1 } });
  rig.partner.script = async () => {
    rig.accept();
    await rig.store.write(async (tx) => retireRun(tx, (await loadPort(tx, 'acme')).state.ownerRunId));
    return { status: 500 };
  };
  await rig.queue('a.txt');
  expect(await rig.tries({ result: 'failed' })).toEqual([]);
  expect((await rig.status()).backoff).toEqual([]);
});

test('deleting a port ends its transfer', async () => {
  const rig = await httpRig();
  rig.partner.script = () => 'hang';
  await rig.upload('a.txt');
  await untilOffered(rig);
  await rig.run('deletePort', { id: 'acme', discardFiles: true });
  expect((await rig.call('getKeyMetrics')).files.unsent).toBe(0);
});

describe('a clock that jumps', () => {
  const jumps = async (rig) =>
    (await rig.call('listApplicationLog')).items.filter(({ code }) => code === 'clock-jumped');

  test('back makes no pause longer', async () => {
    const rig = await pausedRig();
    rig.clock.jump(-hours(24 * 365));
    await rig.pass(seconds(10));
    await vi.waitFor(async () => expect(await rig.pauseMinutes()).toBeCloseTo(60, 0), 10_000);
    expect(await jumps(rig)).toHaveLength(1);
    await rig.partner.start();
    await rig.pass(hours(1));
    expect(rig.delivered()).toHaveLength(3);
  });

  test('back, while the server is stopped, makes no pause longer', async () => {
    const location = await freshLocation();
    const before = await pausedRig({}, location);
    const { clock, partner } = before;
    await before.engine.stop(0);
    await before.store.close();
    clock.jump(-hours(24 * 365));
    const rig = handleOf(await testApp({ engine: true, clock, ...location }), clock, 'acme');
    expect(await rig.pauseMinutes()).toBe(60);
    expect(await jumps(rig)).toHaveLength(1);
    await partner.start();
    await rig.pass(hours(1));
    expect(before.delivered()).toHaveLength(3);
  });

  test('back does not put off the checks of resume early', async () => {
    const rig = await pausedRig({ backoffPolicy: { resumeEarly: true } });
    await rig.pass(minutes(1));
    rig.clock.jump(-hours(24 * 365));
    await rig.pass(seconds(10));
    await vi.waitFor(async () => expect(await rig.pauseMinutes()).toBeCloseTo(59, 0), 10_000);
    await rig.partner.start();
    await rig.pass(minutes(1));
    expect(rig.delivered()).toHaveLength(3);
  });

  test('is not what a frozen process sees when it wakes', async () => {
    const rig = await pausedRig();
    rig.clock.freeze(minutes(20));
    await rig.pass(minutes(1));
    await rig.save();
    expect(await jumps(rig)).toEqual([]);
  });

  test('forward runs what was waiting, once', async () => {
    const rig = await pausedRig();
    rig.clock.jump(hours(24 * 365));
    await rig.pass(seconds(10));
    await vi.waitFor(async () => expect((await rig.status()).backoff).toMatchObject([{ failures: 4 }]), 10_000);
    expect(await jumps(rig)).toHaveLength(1);
  });
});
