import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readdir, rm, statfs, writeFile } from 'node:fs/promises';
import { request } from 'node:http';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { type HttpPartner, startHttpPartner } from '../servers/http-partner';
import { startServer } from '../support/server-process';
import { test as base, expect } from './fixtures';

/** The port `acme` sends to the partner, and a single failed cycle would put it in backoff. */
const test = base.extend<{ partner: HttpPartner }>({
  async partner({ api }, use) {
    const partner = await startHttpPartner();
    const settings = { url: partner.url, receiveUrl: partner.url };
    await api.post('/ports', { id: 'acme', type: 'http', settings, backoffPolicy: { threshold: 1 } });
    await use(partner);
    await partner.stop();
  },
});

const delivered = (partner) => partner.delivered.map(({ name }) => name);
const offer = (api, name, bytes) => api.send('POST', `/ports/acme/files?name=${name}`, bytes);
const setSend = (api, send) => api.patch('/ports/acme', { automation: { send } });
const diskBanner = (page) => page.getByRole('alert').filter({ hasText: 'The disk is nearly full' });

async function filesUnder(dataDir, ...folders) {
  const entries = await readdir(dataDir, { recursive: true, withFileTypes: true });
  const paths = entries.filter((entry) => entry.isFile()).map(({ parentPath, name }) => join(parentPath, name));
  return paths.filter((path) => folders.some((folder) => path.startsWith(join(dataDir, folder))));
}

async function expectNoPortBlamed(api) {
  expect((await api.get('/ports/acme')).status).toMatchObject({
    backoff: [],
    send: { failures: 0 },
    receive: { failures: 0 },
  });
  expect((await api.get('/logs/transactions?result=failed')).items).toEqual([]);
}

/** Resolves when the next file has reached the partner, with the function that lets the partner answer. */
function holdNextAnswer(partner): Promise<() => void> {
  return new Promise((onArrival) => {
    partner.script = () => {
      partner.script = undefined;
      return new Promise((answer) => onArrival(() => answer(undefined)));
    };
  });
}

test('SIGTERM lets a transfer finish, starts no other, and costs no attempt', async ({ server, api, partner }) => {
  const held = holdNextAnswer(partner);
  await api.upload('acme', 'first.txt', 'first');
  const answer = await held;
  await api.upload('acme', 'second.txt', 'second');
  const exited = server.stop();
  await server.logged(({ code }) => code === 'stopping');
  answer();
  expect(await exited).toBe(0);
  expect(delivered(partner)).toEqual(['first.txt']);

  await server.start();
  const whole = { status: 'success', attempts: 0, possibleDuplicate: false };
  await expect.poll(async () => (await api.get('/files')).items).toMatchObject([whole, whole]);
  expect(delivered(partner)).toEqual(['first.txt', 'second.txt']);
});

test('SIGTERM cuts off a transfer that outlasts the grace period, at no cost', async ({ server, api, partner }) => {
  const held = holdNextAnswer(partner);
  const { id } = await api.upload('acme', 'slow.txt', 'slow');
  await held;
  expect(await server.stop()).toBe(0);
  await server.start();
  await expect
    .poll(() => api.get(`/files/${id}`))
    .toMatchObject({ status: 'success', attempts: 0, possibleDuplicate: true });
  await expectNoPortBlamed(api);
});

test('below the free space that is set, intake stops and sending goes on', async ({ api, partner, page }) => {
  await setSend(api, 'off');
  await api.upload('acme', 'waiting.txt', 'waiting');
  await page.goto('/');
  await api.patch('/settings', { storage: { minFreeBytes: Number.MAX_SAFE_INTEGER } });
  await expect(diskBanner(page)).toBeVisible();
  expect(await offer(api, 'refused.txt', 'refused')).toMatchObject({
    status: 507,
    body: { error: { code: 'disk-full', message: expect.stringContaining('nearly full') } },
  });
  partner.offered = { name: 'order.txt', bytes: Buffer.from('order') };
  expect(await api.post('/ports/acme/receive')).toMatchObject({ succeeded: 0, cause: { code: 'disk-full' } });
  await api.patch('/ports/acme', { automation: { send: 'immediate', receiveSchedule: { everySeconds: 1 } } });
  await expect.poll(() => delivered(partner)).toEqual(['waiting.txt']);

  await api.patch('/settings', { storage: { minFreeBytes: 0 } });
  await expect(diskBanner(page)).toBeHidden();
  await expect.poll(async () => (await api.get('/ports/acme')).status.files.received).toBe(1);
  await expectNoPortBlamed(api);
});

test.describe('on a small disk', () => {
  test.use({
    async server({ scratch }, use) {
      const isMounted = spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=64m', 'tmpfs', scratch]).status === 0;
      test.skip(!isMounted, 'This user may not mount a tmpfs.');
      try {
        const server = await startServer({ dataDir: join(scratch, 'data') });
        await server.api.patch('/settings', { storage: { minFreeBytes: 16 * 1024 ** 2 } });
        await use(server);
        await server.dispose();
      } finally {
        spawnSync('umount', ['--lazy', scratch]);
      }
    },
  });

  test('that another program fills, nothing is lost and all recovers', async ({
    server,
    api,
    partner,
    page,
    scratch,
  }) => {
    const fill = async (name, leaveBytes) => {
      const { bavail, bsize } = await statfs(scratch);
      await writeFile(join(scratch, name), Buffer.alloc(bavail * bsize - leaveBytes)).catch((error) =>
        expect(error.code).toBe('ENOSPC'),
      );
    };
    await setSend(api, 'off');
    for (const name of ['first.bin', 'second.bin']) await api.upload('acme', name, randomBytes(100_000));
    await page.goto('/');

    await fill('nearly', 8 * 1024 ** 2);
    await expect(diskBanner(page)).toBeVisible();
    expect((await offer(api, 'refused.txt', 'refused')).status).toBe(507);
    const held = holdNextAnswer(partner);
    await setSend(api, 'immediate');
    const answer = await held;

    // Now the delivery cannot even be recorded.
    await fill('wholly', 0);
    answer();
    const changeStatus = async () => (await api.send('POST', '/tokens', { name: 'filler', role: 'viewer' })).status;
    await expect.poll(changeStatus, { intervals: [10] }).toBe(507);
    await page.reload();
    await expect(diskBanner(page)).toBeVisible();

    await Promise.all(['nearly', 'wholly'].map((name) => rm(join(scratch, name))));
    await expect(diskBanner(page)).toBeHidden({ timeout: 60_000 });
    await api.upload('acme', 'third.bin', randomBytes(100_000));
    await expect.poll(async () => (await api.get('/ports/acme')).status.files.success).toBe(3);
    expect(delivered(partner)).toEqual(['first.bin', 'second.bin', 'third.bin']);
    await expectNoPortBlamed(api);
    expect(server.log.filter(({ stack }) => stack)).toEqual([]);
  });
});

test('a locked database refuses changes clearly, is still read, and repeats no delivery', async ({
  server,
  api,
  partner,
}) => {
  const held = holdNextAnswer(partner);
  await api.upload('acme', 'in-flight.txt', 'in flight');
  const answer = await held;
  const other = new Database(join(server.dataDir, 'breakwater.db')).exec('begin immediate');
  answer();
  expect(await offer(api, 'refused.bin', randomBytes(100_000))).toMatchObject({
    status: 503,
    body: { error: { code: 'database-unavailable' } },
  });
  expect((await api.get('/files')).items).toMatchObject([{ name: 'in-flight.txt', status: 'unsent' }]);
  await expect.poll(async () => (await fetch(`${server.url}/api/health`)).status, { timeout: 60_000 }).toBe(503);

  other.close();
  await api.upload('acme', 'later.txt', 'later');
  await expect.poll(() => delivered(partner)).toEqual(['in-flight.txt', 'later.txt']);
  expect((await fetch(`${server.url}/api/health`)).status).toBe(200);
  expect(await filesUnder(server.dataDir, 'payloads', 'incoming')).toEqual([]);
  await expectNoPortBlamed(api);
});

test('a file whose contents are missing ends as Error, and goes once they are restored', async ({
  server,
  api,
  partner,
}) => {
  await setSend(api, 'off');
  const bytes = randomBytes(100_000);
  const { id } = await api.upload('acme', 'lost.bin', bytes);
  await api.upload('acme', 'next.txt', 'next');
  const [path] = await filesUnder(server.dataDir, 'payloads');
  await rm(path);
  expect((await api.send('GET', `/files/${id}/content`)).body.error.code).toBe('content-missing');
  await setSend(api, 'immediate');
  await expect.poll(() => delivered(partner)).toEqual(['next.txt']);
  expect(await api.get(`/files/${id}`)).toMatchObject({ status: 'error', cause: { code: 'content-missing' } });
  await expectNoPortBlamed(api);

  await writeFile(path, bytes);
  await api.post(`/files/${id}/requeue`);
  await expect.poll(() => delivered(partner)).toEqual(['next.txt', 'lost.bin']);
});

for (const [kind, headers] of Object.entries({ sized: { 'content-length': 10_000_000 }, chunked: {} })) {
  test(`a ${kind} upload that breaks off leaves no file`, async ({ server, api, partner }) => {
    const upload = request(`${server.url}/api/v1/ports/acme/files?name=broken.bin`, {
      method: 'POST',
      headers: { authorization: `Bearer ${api.token}`, ...headers },
    });
    upload.write(randomBytes(500_000));
    await expect.poll(() => filesUnder(server.dataDir, 'incoming')).toHaveLength(1);
    await once(upload.destroy(), 'error');
    await expect.poll(() => filesUnder(server.dataDir, 'payloads', 'incoming')).toEqual([]);
    await api.upload('acme', 'whole.txt', 'whole');
    await expect.poll(() => delivered(partner)).toEqual(['whole.txt']);
    expect((await api.get('/files')).items).toHaveLength(1);
  });
}
