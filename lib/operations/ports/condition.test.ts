import { expect, test } from 'vitest';
import { joinAs } from '@/db/instances';
import { requirePort } from '@/db/ports/load';
import { storeTransition } from '@/db/ports/standings';
import { updateState } from '@/db/ports/state';
import { hours, httpRig, minutes, pausedRig } from '@/e2e/support/engine-rig';
import { fakeClock } from '@/e2e/support/fake-clock';
import { testApp } from '@/e2e/support/test-app';
import { metricsText } from '@/lib/api/metrics';
import { runsFrom } from '@/lib/backoff/next-run';

const at = (time) => `2027-03-01T${time}:00.000Z`;

test('the filters, the counts and the metric agree with the condition, in every mix of states', async () => {
  const { call, store } = await testApp({ clock: fakeClock() });
  const backoff = (resumeAt) => ({
    cause: { code: 'timeout' },
    direction: 'send',
    since: 0,
    failures: 3,
    pauses: 1,
    resumeAt,
    earlyRun: {},
  });
  const calm = { send: 0, receive: 0 };
  const standings = [
    { streaks: calm, backoff: null },
    { streaks: { send: 0, receive: 2 }, backoff: null },
    { streaks: calm, backoff: backoff(Date.parse(at('09:00'))) },
    { streaks: { send: 1, receive: 0 }, backoff: backoff(null) },
  ];
  const holds = [null, { until: at('10:00') }, { from: at('09:00'), until: at('10:00') }];
  // On SQLite this retires the first instance, so both a live and a gone second instance are covered.
  await store.write((tx) => joinAs({ ...tx, instance: 'other' }, 'run-of-other', '0'));
  let count = 0;
  for (const [main, other] of standings.flatMap((one) => standings.map((another) => [one, another]))) {
    for (const hold of holds) {
      const id = `port-${count++}`;
      await call('createPort', { id, type: 'http', settings: { url: 'https://partner.invalid/' } });
      if (hold) await call('holdPort', { id, reason: 'Upgrade', ...hold });
      await store.write(async (tx) => {
        const port = await requirePort(tx, id);
        await storeTransition(tx, port, {
          ...port.state,
          standings: new Map(Object.entries({ main, other })),
          notices: [],
        });
        if (count % 2 === 0) await updateState(tx, id, { ownerRunId: 'run-of-other', running: 'both' });
      });
    }
  }

  const { items } = await call('listPorts', { limit: 100 });
  const idsIn = (state) =>
    items.filter(({ status }) => [status.state, status.condition.kind].includes(state)).map(({ id }) => id);
  for (const state of ['held', 'paused', 'failing', 'running', 'idle']) {
    expect(idsIn(state)).not.toEqual([]);
    expect((await call('listPorts', { state, limit: 100 })).items.map(({ id }) => id)).toEqual(idsIn(state));
  }
  const [inBackoff, failing, held] = ['paused', 'failing', 'held'].map((state) => idsIn(state).length);
  expect((await call('getKeyMetrics')).ports).toMatchObject({ inBackoff, failing, held });
  const metrics = await metricsText(store);
  expect(metrics).toContain(`breakwater_ports_in_backoff ${inBackoff}\n`);
  expect([...metrics.matchAll(/port_backoff{port="(.+)"} 1/g)].map(([, id]) => id).reverse()).toEqual(idsIn('paused'));
});

test('a hold that covers the end of a pause moves every time that is shown, and the run', async () => {
  const rig = await pausedRig({ automation: { receiveSchedule: { everySeconds: 1800 } } });
  await rig.run('holdPort', { id: 'acme', from: at('09:00'), until: at('13:00'), reason: 'Upgrade' });
  const nextRunAt = at('13:00');
  expect(await rig.status()).toMatchObject({
    condition: { kind: 'paused', nextRunAt },
    send: { nextRunAt },
    receive: { nextRunAt },
    backoff: [{ resumeAt: at('09:10'), skippedUntil: nextRunAt }],
  });
  expect((await rig.files())[0].waiting).toEqual({ reason: 'held', until: nextRunAt });
  await rig.pass(hours(5));
  expect((await rig.status()).send.lastRunAt).toBe(nextRunAt);
});

test('a schedule’s runs that a hold covers become one', () => {
  expect(runsFrom(7000, { everySeconds: 10 }, 0, { from: 15_000, until: 44_000, reason: '' }, 4)).toEqual([
    7000, 10_000, 44_000, 50_000,
  ]);
});

test('open pages hear of a hold’s start and end as they happen', async () => {
  const rig = await httpRig();
  await rig.run('holdPort', { id: 'acme', from: at('09:00'), until: at('10:00'), reason: 'Upgrade' });
  const heard = [];
  rig.store.subscribe((change) => heard.push([new Date(rig.clock.now()).toISOString(), change]));
  await rig.pass(hours(3));
  expect(heard).toEqual(['09:00', '10:00'].map((time) => [at(time), { topics: ['ports'], ports: ['acme'] }]));
});

test('after a refused receive login, sending says that it waits for the login', async () => {
  const automation = { send: 'scheduled', sendSchedule: { everySeconds: 90 }, receiveSchedule: { everySeconds: 60 } };
  const rig = await httpRig({ automation });
  rig.partner.authorization = 'Bearer new';
  await rig.queue('a.txt');
  await rig.pass(minutes(2));
  expect(await rig.status()).toMatchObject({
    send: { waitsForLogin: true, nextRunAt: null },
    receive: { waitsForLogin: false, nextRunAt: at('08:06') },
  });
  expect((await rig.files())[0].waiting).toEqual({ reason: 'login', until: at('08:06') });
});

test('a manual run is shown beside the last automated one, until the next', async () => {
  const rig = await pausedRig();
  await rig.partner.start();
  await rig.send();
  expect((await rig.status()).send).toMatchObject({ lastResult: 'failed', manualRun: { result: 'success' } });
  await rig.queue('d.txt');
  expect((await rig.status()).send).toMatchObject({ lastResult: 'success', manualRun: null });
});
