import { expect, test } from 'vitest';
import { requirePort } from '@/db/ports/load';
import { httpRig, numbered } from '@/e2e/support/engine-rig';

const backlog = numbered(600);
const inFlightOf = async (rig) => (await requirePort(rig.store.read, 'acme')).state.inFlight;

/** What was stored as in flight when each file reached the partner. */
async function inFlightAtArrivals(automation, names) {
  const rig = await httpRig({ automation });
  const seen = new Map();
  rig.partner.script = async ({ name }) => void seen.set(name, await inFlightOf(rig));
  const files = await rig.queue(...names);
  expect(await inFlightOf(rig)).toEqual([]);
  return files.map(({ name, seq }) => ({ seq, inFlight: seen.get(name) }));
}

/** The partner takes 300 files, and answers no more until `goOn`. */
async function stalledRig() {
  const rig = await httpRig();
  let goOn = () => {};
  const stall = new Promise((resolve) => {
    goOn = resolve;
  });
  rig.partner.script = () => (rig.partner.requests.length > 300 ? stall : undefined);
  const queueing = rig.queue(...backlog);
  await expect.poll(() => rig.offers().length, { timeout: 20_000 }).toBe(316);
  return { ...rig, finish: () => Promise.all([goOn(), queueing]) };
}

test('no file of a backlog leaves before it is stored as in flight', async () => {
  const arrivals = await inFlightAtArrivals({}, backlog);
  expect(arrivals.filter(({ seq, inFlight }) => !inFlight.includes(seq))).toEqual([]);
  expect(Math.max(...arrivals.map(({ inFlight }) => inFlight.length))).toBeGreaterThan(16);
});

test.each([{ concurrency: 1 }, { order: 'strict' }])(
  'with %o, a crash can repeat only one file',
  async (automation) => {
    for (const { seq, inFlight } of await inFlightAtArrivals(automation, numbered(100)))
      expect(inFlight).toEqual([seq]);
  },
);

test('when the partner stalls, the files that have not started wait again, and can be deleted', async () => {
  const rig = await stalledRig();
  await expect.poll(async () => (await inFlightOf(rig)).length).toBe(16);
  expect((await rig.status()).files).toMatchObject({ success: 300, unsent: 300 });
  const next = (await rig.files())[316];
  expect(next.waiting.reason).toBe('queued');
  await rig.call('deleteFile', { id: next.id });
  await rig.finish();
  expect(rig.delivered().sort()).toEqual(backlog.filter((name) => name !== next.name).sort());
  expect((await rig.files()).filter((file) => file.possibleDuplicate || file.status !== 'success')).toEqual([]);
});

test('a save in the middle of a backlog lets no further file go to the old address', async () => {
  const rig = await stalledRig();
  await rig.call('savePort', { id: 'acme', settings: { url: `${rig.partner.url}/new` } });
  await rig.finish();
  expect(rig.partner.delivered.filter(({ path }) => path === '/in')).toHaveLength(316);
  expect(rig.delivered().sort()).toEqual(backlog.toSorted());
  expect((await rig.files()).filter((file) => file.possibleDuplicate)).toEqual([]);
});

test('files of one name keep their order among others that go early', async () => {
  const rig = await httpRig();
  const files = backlog.map((name, index) => [index % 50 === 0 ? 'stock.csv' : name, String(index)]);
  await rig.queueTexts(files);
  const versions = rig.partner.delivered.filter(({ name }) => name === 'stock.csv').map(({ body }) => String(body));
  expect(versions).toEqual(files.filter(([name]) => name === 'stock.csv').map(([, text]) => text));
  expect(rig.delivered()).toHaveLength(600);
});
