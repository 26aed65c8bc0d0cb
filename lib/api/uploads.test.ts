import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readdir } from 'node:fs/promises';
import { expect, test, vi } from 'vitest';
import { fakeClock } from '@/e2e/support/fake-clock';
import { testApi } from '@/e2e/support/test-api';

const upload = 'POST /api/v1/ports/p/files?name=a.bin';

async function withPort(options = {}) {
  const clock = fakeClock();
  const timers = vi.spyOn(clock, 'after');
  const app = await testApi({ clock, ...options });
  await app.api.post('/ports', { id: 'p', type: 'folder', settings: { sendPath: '/nowhere' } });
  const kept = async () => {
    const entries = await readdir(app.store.dataDir, { recursive: true, withFileTypes: true });
    const onDisk = entries.filter((entry) => entry.isFile() && /incoming|payloads/.test(entry.parentPath));
    return [...(await app.api.get('/files')).items, ...onDisk];
  };
  /** Does something, and resolves when the server waits for more of the body. */
  const thenWaiting = async (act) => {
    timers.mockClear();
    const acted = act();
    await expect.poll(() => timers.mock.calls.length, { timeout: 30_000 }).toBeGreaterThan(0);
    return acted;
  };
  return { ...app, clock, kept, thenWaiting };
}

test.each([0, 1, 32 * 1024 + 1, 20 * 1024 ** 2])('%i bytes arrive whole', async (size) => {
  const bytes = randomBytes(size);
  const file = await (await withPort()).api.upload('p', 'a.bin', bytes);
  expect(file).toMatchObject({ size, sha256: createHash('sha256').update(bytes).digest('hex') });
});

test('a slow upload has all the time it needs', async () => {
  const { rawRequest, clock, thenWaiting } = await withPort();
  const { socket, heard } = await thenWaiting(() => rawRequest(upload, { 'transfer-encoding': 'chunked' }));
  for (let minute = 0; minute < 10; minute++) {
    await clock.advance(59_000);
    await thenWaiting(() => socket.write('1\r\nx\r\n'));
  }
  socket.write('0\r\n\r\n');
  expect(await heard(/\}$/)).toMatch(/^HTTP\/1.1 201 .*"size":10,/s);
});

test('a stalled upload is told so and dropped', async () => {
  const { rawRequest, clock, kept, thenWaiting } = await withPort();
  const { heard, closed } = await thenWaiting(() => rawRequest(upload, { 'content-length': 100 }));
  await clock.advance(60_000);
  expect(await heard(/\}$/)).toMatch(/^HTTP\/1.1 408 .*body-stalled/s);
  await clock.advance(30_000);
  await closed;
  expect(await kept()).toEqual([]);
});

test('a broken upload leaves nothing', async () => {
  const { rawRequest, kept } = await withPort();
  const { socket } = rawRequest(upload, { 'content-length': 1_000_000 });
  socket.write(randomBytes(500_000));
  await expect.poll(kept, { timeout: 30_000 }).toHaveLength(1);
  socket.end();
  await expect.poll(kept, { timeout: 30_000 }).toEqual([]);
});

test('a refusal comes before the body, and a client that asks first never sends it', async () => {
  const { rawRequest } = await withPort();
  const tooLarge = { 'content-length': 51 * 1024 ** 3 };
  expect(await rawRequest(upload, tooLarge).heard(/\}$/)).toMatch(/^HTTP\/1.1 413 .*50 GiB/s);
  expect(await rawRequest(upload, { ...tooLarge, expect: '100-continue' }).closed).toMatch(/^HTTP\/1.1 413 /);

  const { socket, heard } = rawRequest(upload, { 'content-length': 1, expect: '100-continue' });
  await heard(/100 Continue/);
  socket.write('x');
  expect(await heard(/\}$/)).toContain('201 Created');
});

test('a client that reads only when it has sent everything still gets its refusal', async () => {
  const { rawRequest, api, kept } = await withPort();
  await api.patch('/settings', { storage: { maxFileBytes: 100_000 } });
  const size = 32 * 1024 ** 2;
  const { socket, closed } = rawRequest(upload, { 'transfer-encoding': 'chunked', connection: 'close' });
  socket.pause().write(`${size.toString(16)}\r\n${'x'.repeat(size)}\r\n0\r\n\r\n`);
  await once(socket, 'drain');
  socket.resume();
  expect(await closed).toMatch(/^HTTP\/1.1 413 .*file-too-large/s);
  expect(await kept()).toEqual([]);
});

test('a stop lets an upload finish', async () => {
  const { rawRequest, web, thenWaiting } = await withPort();
  const { socket, closed } = await thenWaiting(() => rawRequest(upload, { 'content-length': 1 }));
  const stopped = web.stop(3_600_000, Promise.resolve());
  socket.write('x');
  await stopped;
  expect(await closed).toContain('201 Created');
});

test('a stop answers a manual run that is still waiting', async () => {
  const { api, web, call } = await withPort();
  const answer = api.send('POST', '/ports/p/send');
  await expect.poll(async () => (await call('listAuditLog')).items[0].action, { timeout: 30_000 }).toBe('manual-send');
  await web.stop(3_600_000, Promise.resolve());
  expect(await answer).toMatchObject({ status: 503, body: { error: { code: 'stopped-during-run' } } });
});
