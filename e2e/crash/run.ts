import assert from 'node:assert/strict';
import { setTimeout as delay } from 'node:timers/promises';
import type { RestClient } from '../support/rest-client';
import { type ServerProcess, startServer } from '../support/server-process';
import { until } from '../support/until';
import { type Chance, chanceFor } from './chance';
import { Inspector } from './inspector';
import { type Partners, sendingPortIds, startPartners } from './partners';
import { TestFiles } from './test-files';
import { Uploader } from './uploader';

/** What a crash must leave as it was: one port in its pause, and one on its way there. */
async function backoffOf(api: RestClient) {
  const [paused, failing] = [await api.get('/ports/paused'), await api.get('/ports/failing')];
  return { paused: paused.status.backoff, failing: failing.status.send };
}

async function setUp({ api }: ServerProcess, partners: Partners): ReturnType<typeof backoffOf> {
  for (const key of partners.keys) await api.post('/keys', key);
  for (const port of partners.ports) await api.post('/ports', port);
  for (const id of ['paused', 'failing']) await api.upload(id, 'waiting.txt', 'waiting');
  await until('the port is paused', async () => (await backoffOf(api)).paused.length > 0);
  return backoffOf(api);
}

/** Starts the server and kills it. Answers with how long it took to deliver again, if it lived to show that. */
async function liveAndDie(
  server: ServerProcess,
  { seen, nextClaim }: Partners,
  uploader: Uploader,
  chance: Chance,
): Promise<number | null> {
  const startedAt = performance.now();
  const started = server.start();
  let uploading: Promise<unknown>;
  let resumedMs: number | null = null;
  if (seen.life % 4 === 0) {
    // Between a claim and its removal, which a moment chosen by chance seldom hits.
    uploading = started.catch(() => {});
    await nextClaim(seen.life);
    await delay(chance.between(0, 10));
  } else if (chance.oneIn(8)) {
    // In its start or its recovery.
    uploading = started.catch(() => {});
    await delay(chance.between(0, 700));
  } else {
    await started;
    uploading = uploader.untilServerDies();
    if (chance.oneIn(2)) {
      await until('work resumes', () => seen.httpArrivals.length > 0);
      resumedMs = performance.now() - startedAt;
      // Only with the console loaded does the server work at its full pace.
      await (await fetch(`${server.url}/login`)).arrayBuffer();
    }
    await delay(chance.between(0, 1200));
  }
  assert.equal(await server.kill(), 'SIGKILL', `The server ended by itself:\n${server.output.slice(-2000)}`);
  await uploading;
  return resumedMs;
}

async function drain({ api }: ServerProcess, partners: Partners, inspector: Inspector): Promise<void> {
  async function stillToDo(): Promise<string[]> {
    const left = (await Promise.all(partners.emptiedSources.map((source) => source.names()))).flat();
    for (const id of sendingPortIds) {
      const { unsent, error } = (await api.get(`/ports/${id}`)).status.files;
      if (unsent + error > 0) left.push(`${id}: ${unsent} Unsent, ${error} in Error`);
    }
    await inspector.checkArrivals();
    return [...left, ...inspector.missing];
  }
  await until('all is delivered', async () => (await stillToDo()).length === 0).catch(async () =>
    assert.deepEqual(await stillToDo(), []),
  );
}

/** Throws at the first broken promise. */
export async function runCrashes(kills: number, seed: number, onKill: (count: number) => void) {
  const files = new TestFiles(seed);
  const partners = await startPartners(files);
  const server = await startServer();
  try {
    const backoff = await setUp(server, partners);
    await server.stop();
    const inspector = new Inspector(files, partners, server.dataDir);
    const uploader = new Uploader(server.api, files, chanceFor(seed, 'uploads'));
    const resumeTimesMs: number[] = [];
    for (let life = 1; life <= kills; life++) {
      partners.seen.life = life;
      await partners.restock((sha256) => inspector.arrived.has(sha256));
      const resumedMs = await liveAndDie(server, partners, uploader, chanceFor(seed, `life ${life}`));
      if (resumedMs !== null) resumeTimesMs.push(resumedMs);
      await inspector.afterKill(life);
      onKill(life);
    }

    partners.seen.life++;
    await server.start();
    await uploader.repeatTheRest();
    await drain(server, partners, inspector);
    const repeats = await inspector.checkRecords(server.api);
    assert.deepEqual(await backoffOf(server.api), backoff, 'The backoff state changed');
    const { items: failures } = await server.api.get('/logs/transactions?result=failed');
    assert.deepEqual(failures.map(({ portId }) => portId).sort(), ['failing', 'paused', 'paused', 'paused']);
    const faults = server.log.filter(({ stack }) => stack);
    assert.deepEqual(faults, [], 'The server logged faults of its own');
    return { inspector, repeats, claimsSeen: partners.claimsSeen, uploadsCutOff: uploader.cutOff, resumeTimesMs };
  } finally {
    await server.dispose();
    await partners.dispose();
  }
}
