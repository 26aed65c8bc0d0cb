import { readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { chanceFor } from '@/e2e/crash/chance';
import { hours, httpRig, minutes, portRig } from '@/e2e/support/engine-rig';
import { postgresUrl, scratchDir } from '@/e2e/support/test-store';

// The real engine on a fake clock, against random partners and arrivals. SIMULATION_SEEDS runs more of each kind.

const seeds = Array.from({ length: Number(process.env.SIMULATION_SEEDS ?? (postgresUrl ? 1 : 3)) }, (_, seed) => seed);
const eachSeed = (kinds) => kinds.flatMap((kind) => seeds.map((seed) => [kind, seed]));

const pick = (chance, options) => options[chance.between(0, options.length)];
const numberOf = (text) => Number.parseInt(text, 10);

function randomAutomation(chance) {
  const scheduled = { send: 'scheduled', sendSchedule: { everySeconds: 60 * chance.between(3, 40) } };
  return { concurrency: pick(chance, [1, 4, 16]), ...(chance.oneIn(4) && scheduled) };
}

/** Batches, single files and versions of one name. Each text begins with the file's place among all of them. */
function randomArrivals(chance) {
  let count = 0;
  const file = (name?) => [name ?? `file-${count}.txt`, `${count++} ${'x'.repeat(100)}`];
  const shapes = [
    () => Array.from({ length: chance.between(2, 30) }, () => file()),
    () => [file()],
    () => Array.from({ length: chance.between(1, 10) }, () => file('orders.edi')),
  ];
  return Array.from({ length: chance.between(2, 6) }, () => ({
    files: pick(chance, shapes)(),
    thenMs: minutes(pick(chance, [0, 1, 4, 7, 90])),
  }));
}

/** Lets time pass, and checks on the way that each run that is shown happens, and that none comes sooner. */
async function passChecking(rig, ms, afterRun = async () => {}) {
  const end = rig.clock.now() + ms;
  for (;;) {
    const { send, files } = await rig.status();
    const shownAt = send.nextRunAt && files.unsent > 0 ? Date.parse(send.nextRunAt) : Infinity;
    expect(shownAt).toBeGreaterThan(rig.clock.now());
    const before = await rig.activity();
    await rig.pass(Math.min(shownAt - 1, end) - rig.clock.now());
    expect(await rig.activity(), `before ${send.nextRunAt}`).toEqual(before);
    if (shownAt > end) return;
    await rig.pass(1);
    expect(await rig.activity(), `at ${send.nextRunAt}`).not.toEqual(before);
    await afterRun();
  }
}

async function play(rig, arrivals, afterRun?) {
  for (const { files, thenMs } of arrivals) {
    await rig.queueTexts(files);
    await passChecking(rig, thenMs, afterRun);
  }
}

/** `delivered` is a list of names and texts, in the order of their arrival. */
function expectAllInOrder(delivered, files) {
  const sorted = (list) => list.toSorted((a, b) => numberOf(a[1]) - numberOf(b[1]));
  expect(sorted(delivered)).toEqual(sorted(files));
  const versions = delivered.filter(([name]) => name === 'orders.edi');
  expect(versions).toEqual(sorted(versions));
}

async function httpWorld(kind, seed) {
  const chance = chanceFor(seed, kind);
  const rig = await httpRig({ automation: randomAutomation(chance) });
  const arrivals = randomArrivals(chance);
  return {
    chance,
    arrivals,
    files: arrivals.flatMap(({ files }) => files),
    rig: { ...rig, activity: async () => (await rig.status()).send.lastRunAt },
    delivered: () => rig.partner.delivered.map(({ name, body }) => [name, body.toString()]),
  };
}

const outages = {
  'a reset': () => 'reset',
  'a stopped server': (partner) => void partner.stop() ?? 'reset',
  'a refused login': () => ({ status: 401 }),
  'HTTP 404': () => ({ status: 404 }),
  'HTTP 429': () => ({ status: 429, headers: { 'retry-after': '900' } }),
  'HTTP 500': () => ({ status: 500 }),
  'HTTP 502': () => ({ status: 502 }),
  'HTTP 503': () => ({ status: 503 }),
  'a full disk': (_partner, { body }) => (body.length > 0 ? { status: 507 } : undefined),
};

test.each(eachSeed(Object.keys(outages)))('%s from a random file on (seed %i)', async (kind, seed) => {
  const { chance, rig, arrivals, files, delivered } = await httpWorld(kind, seed);
  let takes = chance.oneIn(3) ? files.length - 1 : chance.between(0, files.length);
  rig.partner.script = (request) => (takes-- > 0 ? undefined : outages[kind](rig.partner, request));
  if (kind === 'a full disk') {
    arrivals.at(-1).files.push(['empty.txt', '']);
    files.push(['empty.txt', '']);
  }
  await play(rig, arrivals);
  await passChecking(rig, hours(16));

  expect(await rig.status()).toMatchObject({ state: 'paused', files: { error: 0 } });
  expect((await rig.files()).filter(({ attempts }) => attempts > 0)).toEqual([]);
  const { items: cycles } = await rig.call('listCycles', { portId: 'acme', limit: 1000 });
  const pausedAt = (await rig.status()).backoff[0].since;
  const untilPause = cycles.filter(({ endedAt }) => endedAt <= pausedAt);
  const lastDelivery = untilPause.findIndex(({ succeeded }) => succeeded > 0);
  expect(lastDelivery === -1 ? untilPause.length : lastDelivery).toBe(3);

  rig.accept();
  if (!rig.partner.server.listening) await rig.partner.start();
  await passChecking(rig, hours(12));
  expect(await rig.status()).toMatchObject({ state: 'idle', files: { unsent: 0, error: 0 } });
  const hasText = ([, text]) => text !== '';
  expectAllInOrder(delivered().filter(hasText), files.filter(hasText));
});

test.each(eachSeed(['HTTP 500', 'HTTP 502', 'a reset']))(
  'a partner that flaps with %s (seed %i)',
  async (kind, seed) => {
    const { chance, rig, arrivals, files, delivered } = await httpWorld(`flapping ${kind}`, seed);
    rig.partner.script = () => (chance.oneIn(3) ? outages[kind]() : undefined);
    await play(rig, arrivals);
    await passChecking(rig, hours(3));
    rig.accept();
    await passChecking(rig, hours(12));
    expect(await rig.status()).toMatchObject({ state: 'idle', files: { unsent: 0, error: 0 } });
    expectAllInOrder(delivered(), files);
  },
);

test.each(eachSeed([400, 422]))('one file that is refused with %i (seed %i)', async (status, seed) => {
  const { chance, rig, arrivals, files, delivered } = await httpWorld(`poison ${status}`, seed);
  const { files: batch } = pick(chance, arrivals);
  batch.splice(chance.between(0, batch.length + 1), 0, ['poison.txt', 'poison']);
  rig.refuse((name) => name === 'poison.txt', status);
  await play(rig, arrivals);
  await passChecking(rig, hours(16));
  expect(await rig.files({ status: 'error' })).toMatchObject([{ name: 'poison.txt', attempts: 8 }]);
  expect(await rig.log({ level: 'warning' })).toEqual([]);
  expectAllInOrder(delivered(), files);
});

test.each(seeds)('a partner that collects now and then (seed %i)', async (seed) => {
  const chance = chanceFor(seed, 'collecting');
  const sendPath = await scratchDir();
  const port = await portRig({ type: 'folder', settings: { sendPath }, automation: randomAutomation(chance) });
  const activity = async () =>
    (await port.files()).map(({ status, waiting }) => [status, waiting?.reason === 'name-taken' && waiting.until]);
  const rig = { ...port, activity };
  const collected = [];
  async function collect() {
    for (const name of await readdir(sendPath)) {
      collected.push([name, await readFile(join(sendPath, name), 'utf8')]);
      await rm(join(sendPath, name));
    }
  }
  const arrivals = randomArrivals(chance);
  await play(rig, arrivals, async () => void (chance.oneIn(4) && (await collect())));
  await passChecking(rig, hours(5), collect);
  await collect();

  expect(await rig.status()).toMatchObject({ send: { failures: 0 }, files: { unsent: 0, error: 0 } });
  expect(await rig.log({ level: 'warning' })).toEqual([]);
  expectAllInOrder(
    collected,
    arrivals.flatMap(({ files }) => files),
  );
});
