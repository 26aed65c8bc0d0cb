import { randomBytes } from 'node:crypto';
import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { certificates } from '../servers/certificates';
import { startHttpPartner } from '../servers/http-partner';
import { postgresSkipReason, queryOnce } from '../servers/postgres';
import { runCommand, startServer } from '../support/server-process';
import { test } from './cluster-fixtures';
import { expect } from './fixtures';

test.skip(Boolean(postgresSkipReason), String(postgresSkipReason));
test.describe.configure({ timeout: 300_000 });

// Ports are given to b, c and a in turn, as they are created.
const httpPort = (id, url, more = {}) => ({ id, type: 'http', settings: { url }, ...more });
const statusOf = async (api, id = 'acme') => (await api.get(`/ports/${id}`)).status;
const tries = async (api, id = 'acme') => (await api.get(`/logs/transactions?portId=${id}&limit=1000`)).items.reverse();
const logged = async (api, code) => (await api.get('/logs/application')).items.filter((row) => row.code === code);
const namesAt = (partner) => partner.requests.map(({ name }) => name).sort();
const eventually = (read) => expect.poll(read, { timeout: 60_000, intervals: [100] });

/** A figure for the report. No test asserts a speed. */
async function timed(what, work) {
  const start = performance.now();
  await work();
  test.info().annotations.push({ type: what, description: `${Math.round(performance.now() - start)} ms` });
}

test('three instances share the ports, and refuse a twin, a copied directory and another key', async ({
  cluster: { a, b, c, dataDir, databaseUrl },
  page,
  partner,
  scratch,
}) => {
  expect(await queryOnce(databaseUrl, 'select * from format_version')).toHaveLength(1);
  await page.goto(`${c.url}/settings/instances`);
  const { version } = await b.api.get('/status');
  await expect(page.getByRole('row').filter({ hasText: 'Live' }).filter({ hasText: version })).toHaveCount(3);

  const serve = (name, dir) =>
    runCommand(['serve', '--port', '0', '--instance', name, '--data-dir', dir, '--database-url', databaseUrl]);
  const refusal = (text) => ({ status: 1, stdout: '', stderr: expect.stringMatching(`^error: .*${text}.*\n$`) });
  expect(await serve('b', dataDir)).toEqual(refusal('"b" is already running'));
  await cp(dataDir, join(scratch, 'copy'), { recursive: true });
  expect(await serve('d', join(scratch, 'copy'))).toEqual(refusal('is not the data directory that instance'));
  expect(await serve('d', join(scratch, 'empty'))).toEqual(refusal('encryption key .* is missing'));
  expect((await a.command(['backup', join(scratch, 'backup')])).stderr).toContain('pg_dump');

  const ids = ['first', 'second', 'third'];
  for (const id of ids) await a.api.post('/ports', httpPort(id, partner.url));
  const files = new Map(Array.from({ length: 90 }, (_, n) => [`${n}.bin`, randomBytes(n % 5 ? 100 : 100_000)]));
  await Promise.all(
    [...files].map(([name, bytes], n) => [a, b, c][n % 3].api.upload(ids[Math.floor(n / 30)], name, bytes)),
  );
  for (const id of ids) await eventually(async () => (await statusOf(c.api, id)).files.success).toBe(30);
  expect(namesAt(partner)).toEqual([...files.keys()].sort());
  expect(partner.requests.every(({ name, body }) => body.equals(files.get(name)))).toBe(true);
  const runners = await Promise.all(
    ids.map(async (id) => [...new Set((await tries(b.api, id)).map((row) => row.instance))]),
  );
  expect(runners).toEqual([['b'], ['c'], ['a']]);

  const schedule = { settings: { receiveUrl: partner.url }, automation: { receiveSchedule: { everySeconds: 1 } } };
  const { scheduleAnchors } = await b.api.post('/ports', { id: 'polled', type: 'http', ...schedule });
  const polls = () => partner.requests.filter(({ method }) => method === 'GET').length;
  await eventually(polls).toBeGreaterThanOrEqual(4);
  expect(polls()).toBeLessThanOrEqual(1 + (Date.now() - Date.parse(scheduleAnchors.receive)) / 1000);

  for (const { api } of [a, b, c])
    expect(Math.abs(Date.parse((await api.get('/status')).now) - Date.now())).toBeLessThan(30_000);
  expect(await logged(a.api, 'instance-lost')).toEqual([]);
});

test('each instance has its own backoff, and the dialog shows it', async ({
  cluster: { a, b, c },
  page,
  partner: webhook,
}) => {
  const partner = await startHttpPartner(certificates().valid);
  const events = () =>
    webhook.requests.map(({ body }) => JSON.parse(`${body}`).event).filter((event) => event.startsWith('backoff.'));
  await a.api.post('/alert-channels', { type: 'webhook', url: webhook.url });
  await a.api.post('/ports', httpPort('acme', partner.url, { automation: { retryIntervalSeconds: 1 } }));
  await page.goto('/ports/acme/automation');
  const dialog = page.getByRole('dialog', { name: 'Automation Suspension Details' });
  const rows = dialog.locator('tbody').getByRole('row');

  await test.step('the one that cannot reach the partner pauses alone, and the others deliver', async () => {
    await b.api.upload('acme', '1.txt', 'one');
    await page
      .getByRole('button', { name: /Paused on 1 of 3 instances/ })
      .first()
      .click();
    await expect(rows).toHaveText([/^b3/]);
    await eventually(() => namesAt(partner)).toEqual(['1.txt']);
    expect((await statusOf(c.api)).backoff).toMatchObject([{ instance: 'b', cause: { code: 'tls' } }]);
  });

  await test.step('when none can, each has a row', async () => {
    await partner.stop();
    await c.api.upload('acme', '2.txt', 'two');
    await expect(rows).toHaveCount(3, { timeout: 60_000 });
    const { backoff } = await statusOf(b.api);
    expect(new Set(backoff.map(({ resumeAt }) => resumeAt)).size).toBe(3);
    for (const [index, { instance, resumeAt }] of backoff.entries()) {
      await expect(rows.nth(index).getByRole('cell')).toHaveText([new RegExp(`^${instance}`), '3', /./]);
      await expect(rows.nth(index).locator('time').first()).toHaveAttribute('datetime', resumeAt);
    }
    await eventually(events).toEqual(['backoff.entered']);
  });

  await test.step('one that is gone drops out', async () => {
    await b.stop();
    await expect(rows).toHaveText([/^a3/, /^c3/]);
    await b.start();
    await expect(rows).toHaveCount(3);
  });

  await test.step('a manual success on one clears them all', async () => {
    await partner.start();
    expect(await c.api.post('/ports/acme/send', {})).toMatchObject({ succeeded: 1 });
    await timed('manual success on c to the page of a', () => dialog.waitFor({ state: 'hidden' }));
    expect((await statusOf(b.api)).backoff).toEqual([]);
    await eventually(events).toEqual(['backoff.entered', 'backoff.ended']);
  });

  await test.step('and so does a save', async () => {
    await partner.stop();
    await a.api.patch('/ports/acme', { backoffPolicy: { threshold: 1 } });
    await a.api.upload('acme', '3.txt', 'three');
    await eventually(async () => (await statusOf(a.api)).backoff).toHaveLength(3);
    await page
      .getByRole('button', { name: /Paused/ })
      .first()
      .click();
    await expect(rows).toHaveCount(3);
    await b.api.patch('/ports/acme', { automation: { send: 'off' } });
    await timed('save on b to the page of a', () => dialog.waitFor({ state: 'hidden' }));
  });

  await test.step('one whose pause has ended gets the next cycle', async () => {
    await b.api.patch('/ports/acme', { settings: { url: webhook.url }, backoffPolicy: { stepSeconds: 5 } });
    webhook.script = ({ name }) => {
      if (!name) return;
      webhook.script = undefined;
      return { status: 429 };
    };
    await b.api.patch('/ports/acme', { automation: { send: 'immediate' } });
    const backoff = async () => (await statusOf(a.api)).backoff;
    await eventually(backoff).toMatchObject([{ instance: 'b', resumeAt: null }]);
    await c.api.upload('acme', '4.txt', 'four');
    await eventually(backoff).toEqual([]);
    expect((await tries(a.api)).at(-1)).toMatchObject({ instance: 'b', result: 'success' });
  });
});

test('a killed or frozen instance is replaced, and one that wakes overwrites nothing', async ({
  cluster: { a, b, c },
  partner,
}) => {
  await a.api.post('/ports', httpPort('acme', partner.url, { backoffPolicy: { threshold: 1 } }));

  /** Strikes b while its request waits for an answer, and waits until another instance has delivered the file. */
  async function strikeDuring(name, signal) {
    const struck = new Promise((resolve) => {
      partner.script = (_, response) => {
        partner.script = undefined;
        b.child.kill(signal);
        resolve(response);
        return 'handled';
      };
    });
    const { id } = await c.api.upload('acme', name, name);
    const response = await struck;
    await timed(`takeover after ${signal}`, () => eventually(() => partner.delivered.at(-1)?.name).toBe(name));
    await eventually(() => a.api.get(`/files/${id}`)).toMatchObject({ status: 'success', possibleDuplicate: true });
    expect(partner.requests.slice(-2).map(({ headers }) => headers['idempotency-key'])).toEqual([id, id]);
    expect(await statusOf(a.api)).toMatchObject({ instanceCount: 2 });
    return response;
  }

  const waiting = await strikeDuring('frozen.txt', 'SIGSTOP');
  waiting.writeHead(500).end();
  b.child.kill('SIGCONT');
  await eventually(() => statusOf(b.api)).toMatchObject({ instanceCount: 3, state: 'idle', backoff: [] });

  await strikeDuring('killed.txt', 'SIGKILL');
  expect((await tries(a.api)).map(({ result, instance }) => `${result} on ${instance}`)).toEqual(
    Array(2).fill('success on c'),
  );
  expect(await statusOf(c.api)).toMatchObject({ backoff: [], files: { unsent: 0, success: 2 } });
  expect(await logged(a.api, 'instance-lost')).toHaveLength(2);
});

test('a restart or a crash of PostgreSQL under load loses nothing, repeats nothing and blames no port', async ({
  cluster: { a, b, c },
  postgres,
  partner,
}) => {
  const ids = ['first', 'second', 'third'];
  for (const id of ids) await a.api.post('/ports', httpPort(id, partner.url, { backoffPolicy: { threshold: 1 } }));
  partner.script = () => delay(20);
  const acknowledged: string[] = [];
  let isUploading = true;
  const uploads = Array.from({ length: 9 }, async (_, client) => {
    for (let count = 0; isUploading; count++) {
      const name = `${client}-${count}.bin`;
      const path = `/ports/${ids[Math.floor(client / 3)]}/files?name=${name}`;
      const { status } = await [a, b, c][client % 3].api.send('POST', path, randomBytes(count % 4 ? 100 : 40_000));
      expect([201, 503]).toContain(status);
      if (status === 201) acknowledged.push(name);
      else await delay(50);
    }
  });
  const untilMoreGo = () => eventually(() => partner.requests.length).toBeGreaterThan(partner.requests.length + 60);
  for (const how of ['clean', 'crash', 'crash'] as const) {
    await untilMoreGo();
    await postgres.stop(how);
    await postgres.start();
  }
  await untilMoreGo();
  isUploading = false;
  await Promise.all(uploads);

  for (const id of ids)
    await eventually(() => statusOf(b.api, id)).toMatchObject({ state: 'idle', files: { unsent: 0 } });
  expect(namesAt(partner)).toEqual(acknowledged.sort());
  expect((await a.api.get('/logs/transactions?result=failed')).items).toEqual([]);
  expect(await logged(a.api, 'instance-lost')).toEqual([]);
  expect([a, b, c].flatMap(({ log }) => log.filter(({ stack }) => stack))).toEqual([]);
});

test.describe('a SQLite installation', () => {
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  test.use({ baseURL: ({}, use) => use(undefined) });

  test('moves to PostgreSQL with one command', async ({ postgres, partner, scratch: dataDir }) => {
    const old = await startServer({ dataDir });
    const bytes = randomBytes(100_000);
    await old.api.post('/ports', httpPort('acme', partner.url, { automation: { send: 'off' } }));
    await old.api.upload('acme', '订单.bin', bytes);
    const move = () => old.command(['move-to-postgres', '--database-url', postgres.url]);
    expect(await move()).toMatchObject({ status: 1, stderr: expect.stringContaining('Stop it first') });
    await old.stop();
    expect(await move()).toMatchObject({ status: 0, stdout: expect.stringMatching(/^files +1$/m) });
    await expect(old.start()).rejects.toThrow('belongs to an installation on PostgreSQL');

    const moved = await startServer({ dataDir, databaseUrl: postgres.url });
    const sent = await moved.api.post('/ports/acme/send', {}, { authorization: `Bearer ${old.api.token}` });
    await moved.dispose();
    expect(sent).toMatchObject({ succeeded: 1 });
    expect(partner.delivered).toMatchObject([{ name: '订单.bin', body: bytes }]);
  });
});
