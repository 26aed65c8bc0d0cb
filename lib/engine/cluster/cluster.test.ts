import { describe, expect, onTestFinished, test } from 'vitest';
import { startHttpPartner } from '@/e2e/servers/http-partner';
import { startTcpProxy } from '@/e2e/servers/tcp-proxy';
import { handleOf, hours, minutes, numbered, seconds } from '@/e2e/support/engine-rig';
import { fakeClock } from '@/e2e/support/fake-clock';
import { testApp } from '@/e2e/support/test-app';
import { freshLocation, postgresUrl } from '@/e2e/support/test-store';

const patiently = { timeout: 30_000 };

/** Resolves when every instance has heard of every commit, and has nothing left to do about it. */
async function untilAtRest(apps) {
  for (let hasChanged = true; hasChanged; ) {
    hasChanged = false;
    const echoes = apps.map(({ store }) => {
      return new Promise((resolve) => {
        const stop = store.subscribe(({ ports }) => {
          if (ports.includes('echo')) resolve(stop);
          if (`${ports}` !== 'echo') hasChanged = true;
        });
      });
    });
    for (const { engine } of apps) await engine.idle();
    await apps[0].store.write(async (tx) => tx.touch('system', 'echo'));
    const stops = await Promise.all(echoes);
    for (const { engine } of apps) await engine.idle();
    for (const stop of stops) stop();
    const { q, t } = apps[0].store.read;
    hasChanged ||= (await q.select().from(t.portStates)).some(({ ownerRunId }) => ownerRunId);
  }
}

/** Instances a, b and c on one fake clock, with one port, which prefers b, then c, then a. */
async function clusterRig(port = {}) {
  const [location, clock, partner] = [await freshLocation(), fakeClock(), await startHttpPartner()];
  onTestFinished(() => partner.stop());
  const live = new Map();
  const idle = () => untilAtRest([...live.values()]);
  async function join(instance) {
    live.set(instance, await testApp({ ...location, instance, clock, engine: true }));
    return handleOf({ ...live.get(instance), engine: { idle } }, clock, 'acme');
  }
  async function leave(instance) {
    const { engine, store } = live.get(instance);
    live.delete(instance);
    await engine.stop(0);
    await store.close();
  }
  const [a, b, c] = [await join('a'), await join('b'), await join('c')];
  const settings = { url: `${partner.url}/in`, receiveUrl: `${partner.url}/out` };
  await a.run('createPort', { id: 'acme', type: 'http', settings, ...port });
  return {
    a,
    b,
    c,
    partner,
    settings,
    join,
    leave,
    backoff: async () => (await a.status()).backoff.map(({ instance, failures }) => `${instance}: ${failures}`),
    events: async () => (await a.alerts()).map(({ event }) => event),
    runners: async () => (await a.tries()).map(({ instance }) => instance).join(''),
  };
}

/** After 10 minutes the port is paused on b, after 25 on c too, and after 40 everywhere. */
async function outageOf(durationMs) {
  const rig = await clusterRig();
  await rig.partner.stop();
  await rig.a.queue('a.txt');
  await rig.a.pass(durationMs);
  return rig;
}

describe.runIf(postgresUrl)('work', () => {
  test('spreads over the instances, and no file goes twice', async () => {
    const { a, b, c, partner, settings } = await clusterRig();
    const ids = ['acme', 'second', 'third'];
    for (const id of ids.slice(1)) await a.run('createPort', { id, type: 'http', settings });
    const names = ids.flatMap((id) => numbered(30, id));
    const upload = (name, index) => handleOf([a, b, c][index % 3], a.clock, name.split('-')[0]).upload(name);
    await Promise.all(names.map(upload));
    await a.pass(0);
    expect(partner.requests.map(({ name }) => name).sort()).toEqual(names.sort());
    const { items } = await a.call('listTransactionLog');
    const pairs = new Set(items.map(({ portId, instance }) => `${portId} on ${instance}`));
    expect(pairs).toEqual(new Set(['acme on b', 'second on c', 'third on a']));
  });

  test('on a schedule is done once, also as instances come and go', async () => {
    const rig = await clusterRig({ automation: { receiveSchedule: { cron: '*/10 * * * *' } } });
    await rig.a.pass(minutes(20));
    await rig.leave('b');
    await rig.a.pass(minutes(20));
    await rig.join('d');
    await rig.a.pass(minutes(20));
    expect(rig.partner.requests).toHaveLength(6);
  });
});

describe.runIf(postgresUrl)('backoff', () => {
  test('is counted for each instance, with one try in each retry interval and one alert', async () => {
    const rig = await outageOf(minutes(40));
    expect(await rig.runners()).toBe('bbbcccaaa');
    const resumeTimes = (await rig.c.status()).backoff.map(({ resumeAt }) => resumeAt.slice(11, 16));
    expect(resumeTimes).toEqual(['09:40', '09:10', '09:25']);
    await rig.a.pass(minutes(30));
    expect(await rig.backoff()).toEqual(['a: 3', 'b: 4', 'c: 3']);
    expect(await rig.events()).toEqual(['backoff.entered']);
  });

  test('on one instance leaves the others to deliver, until it gets the first cycle after its pause', async () => {
    const rig = await outageOf(minutes(10));
    await rig.partner.start();
    await rig.a.pass(minutes(5));
    expect(await rig.a.status()).toMatchObject({ state: 'paused', instanceCount: 3, files: { success: 1 } });
    await rig.a.pass(hours(2));
    await rig.a.queue('b.txt');
    expect(await rig.runners()).toBe('bbbcb');
    expect(await rig.backoff()).toEqual([]);
    expect(await rig.events()).toEqual(['backoff.entered', 'incident.resolved', 'backoff.ended']);
  });

  test('that an automated success ends, ends only where it ran', async () => {
    const rig = await outageOf(minutes(40));
    await rig.partner.start();
    await rig.a.pass(minutes(30));
    expect(await rig.backoff()).toEqual(['a: 3', 'c: 3']);
    expect(await rig.events()).toEqual(['backoff.entered', 'incident.resolved']);
  });

  test.each(['save', 'send'])('is cleared everywhere by a %s on any instance', async (action) => {
    const rig = await outageOf(minutes(40));
    await rig.partner.start();
    await rig.c[action]();
    expect(await rig.a.status()).toMatchObject({ state: 'idle', backoff: [], files: { success: 1 } });
    expect(await rig.events()).toEqual(['backoff.entered', 'backoff.ended', 'incident.resolved']);
  });

  test('of an instance that is gone drops out of the status, and is there again when it returns', async () => {
    const rig = await outageOf(minutes(10));
    await rig.leave('b');
    expect(await rig.a.status()).toMatchObject({ backoff: [], instanceCount: 2 });
    await rig.partner.start();
    await rig.a.pass(minutes(5));
    await rig.join('b');
    expect(await rig.backoff()).toEqual(['b: 3']);
    expect(await rig.events()).toEqual(['backoff.entered', 'incident.resolved']);
  });

  test('of an instance that never returns does not mute the alert of the next outage', async () => {
    const rig = await outageOf(minutes(10));
    await rig.leave('b');
    await rig.partner.start();
    await rig.a.pass(minutes(15));
    await rig.a.queue('b.txt');
    await rig.partner.stop();
    await rig.a.queue('c.txt');
    await rig.a.pass(minutes(10));
    expect(await rig.events()).toEqual(['backoff.entered', 'incident.resolved', 'backoff.ended', 'backoff.entered']);
  });
});

test.runIf(postgresUrl)('a process that lost its name while cut off stands by until the name is free', async () => {
  const location = await freshLocation();
  const url = new URL(location.databaseUrl);
  const proxy = await startTcpProxy(Number(url.port));
  onTestFinished(() => proxy.stop());
  url.port = String(proxy.tcpPort);
  const first = await testApp({ ...location, databaseUrl: url.href, engine: true });
  await proxy.stop();
  const second = await testApp({ ...location, engine: true });
  const instanceOf = async ({ store: { read } }) => (await read.q.select().from(read.t.instances))[0];
  const { runId } = await instanceOf(second);
  await proxy.start();
  await expect.poll(async () => (await instanceOf(second)).beat, patiently).toBeGreaterThan(3);
  expect((await instanceOf(second)).runId).toBe(runId);

  await second.engine.stop(seconds(1));
  await second.store.close();
  await expect.poll(async () => (await instanceOf(first)).runId, patiently).not.toBeNull();
});
