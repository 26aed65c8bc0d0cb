import assert from 'node:assert/strict';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { pairForAs2 } from '../support/as2-pair';
import { type ServerProcess, startServer } from '../support/server-process';
import { until } from '../support/until';
import { type Chance, chanceFor } from './chance';
import { sha256Of } from './test-files';

const portIds = ['sync', 'async'];

/** Read-only, so that the recovery is left to the server. */
function select({ dataDir }: ServerProcess, statement: string): string[] {
  const database = new Database(join(dataDir, 'breakwater.db'), { readonly: true });
  try {
    return database.prepare(statement).pluck().all() as string[];
  } finally {
    database.close();
  }
}

const filesOf = (server: ServerProcess, condition: string): string[] =>
  select(server, `select port_id || ' ' || name || ' ' || sha256 from files where ${condition}`).sort();

/** Whatever one side holds a receipt for, the other has on disk, and has once. */
function checkReceipts(sender: ServerProcess, receiver: ServerProcess): void {
  const acknowledged = filesOf(sender, `status = 'success'`);
  const received = filesOf(receiver, `status = 'received'`);
  const distinct = new Set(received);
  assert.equal(distinct.size, received.length, 'A message was received twice');
  assert.deepEqual(
    acknowledged.filter((file) => !distinct.has(file)),
    [],
    'An acknowledged message is lost',
  );
}

/** Some are large enough to be stored first and unpacked after their 200. */
async function keepUploading(
  { api }: ServerProcess,
  chance: Chance,
  owed: string[],
  signal: AbortSignal,
): Promise<void> {
  while (!signal.aborted) {
    const bytes = chance.bytes(chance.oneIn(25) ? 6_000_000 : chance.between(16, chance.oneIn(4) ? 300_000 : 8000));
    const [portId, sha256] = [portIds[chance.between(0, 2)], sha256Of(bytes)];
    const name = `${sha256.slice(0, 16)}.bin`;
    if (await api.upload(portId, name, bytes).catch(() => null)) owed.push(`${portId} ${name} ${sha256}`);
    await delay(chance.between(0, 20));
  }
}

async function checkEnd(sender: ServerProcess, receiver: ServerProcess, owed: string[]): Promise<void> {
  const waiting = (): string[] => filesOf(sender, `status in ('unsent', 'error')`);
  await until('all is acknowledged', () => waiting().length === 0).catch(() => assert.deepEqual(waiting(), []));
  await until('no message is left to unpack', () => select(receiver, 'select seq from as2_requests').length === 0);
  const received = filesOf(receiver, `status = 'received'`);
  assert.deepEqual(received, filesOf(sender, `status = 'success'`), 'The two sides’ records differ');
  assert.deepEqual(
    owed.filter((file) => !received.includes(file)),
    [],
    'An uploaded file is lost',
  );
  for (const id of select(receiver, `select id from files where status = 'received'`)) {
    const { sha256 } = await receiver.api.get(`/files/${id}`);
    assert.equal(sha256Of((await receiver.api.send('GET', `/files/${id}/content`)).bytes), sha256);
  }
  assert.deepEqual(await readdir(join(receiver.dataDir, 'incoming', 'of-main')), [], 'Temporary files stayed behind');
  assert.deepEqual(
    sender.log.filter(({ stack }) => stack),
    [],
    'The server logged faults of its own',
  );
}

/** Two Breakwaters send to each other, with both kinds of receipt, and one of them is killed each time. */
export async function runAs2Crashes(kills: number, seed: number) {
  const servers = await Promise.all([startServer(), startServer()]);
  const [one, other] = servers;
  const stopUploads = new AbortController();
  try {
    const addPort = await pairForAs2(servers);
    for (const mdn of portIds) {
      await addPort(mdn, {
        settings: { mdn, mdnTimeoutSeconds: 5, mdnRepeats: 20 },
        automation: { retryIntervalSeconds: 1, maxAttempts: 0 },
        backoffPolicy: { stepSeconds: 1, maxSeconds: 1 },
      });
    }
    const owed: string[][] = [[], []];
    const uploads = servers.map((server, side) =>
      keepUploading(server, chanceFor(seed, `as2 ${side}`), owed[side], stopUploads.signal),
    );
    let withStoredMessage = 0;
    for (let kill = 1; kill <= kills; kill++) {
      const chance = chanceFor(seed, `as2 kill ${kill}`);
      const victim = servers[chance.between(0, 2)];
      const hasStored = (): boolean => select(victim, 'select seq from as2_requests').length > 0;
      await delay(chance.between(1000, 2000));
      if (chance.oneIn(3)) await until('a message is stored', hasStored, 5000).catch(() => {});
      assert.equal(await victim.kill(), 'SIGKILL', `The server ended by itself:\n${victim.output.slice(-2000)}`);
      withStoredMessage += Number(hasStored());
      checkReceipts(one, other);
      checkReceipts(other, one);
      await victim.start();
    }
    stopUploads.abort();
    await Promise.all(uploads);
    await checkEnd(one, other, owed[0]);
    await checkEnd(other, one, owed[1]);
    const count = (condition: string): number => servers.flatMap((server) => filesOf(server, condition)).length;
    return { received: count(`status = 'received'`), repeated: count('may_have_landed'), withStoredMessage };
  } finally {
    stopUploads.abort();
    await Promise.all(servers.map((server) => server.dispose()));
  }
}
