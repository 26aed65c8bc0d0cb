import { hash, randomBytes } from 'node:crypto';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fakeClock } from '@/e2e/support/fake-clock';
import { restClient } from '@/e2e/support/rest-client';
import { testApi } from '@/e2e/support/test-api';
import { limits } from '@/lib/model/limits';
import { withinRate } from './rate-limit';

async function withLink(settings = {}) {
  const clock = fakeClock();
  const kit = await testApi({ clock });
  const { api, rawRequest } = kit;
  await api.post('/ports', { id: 'erp', type: 'http', settings: { url: 'http://127.0.0.1/' } });
  await api.post('/ports', { id: 'suppliers', type: 'inbox', settings, automation: { forwardTo: 'erp' } });
  const newLink = (fields = {}) => api.post('/ports/suppliers/upload-links', fields);
  const link = await newLink({ name: 'Acme Ltd' });

  async function put(name, body, headers = {}, through = link) {
    const response = await fetch(`${through.url}/${name}`, { method: 'PUT', body, headers, duplex: 'half' });
    return { status: response.status, headers: response.headers, ...(await response.json()) };
  }
  /** Resolves once the server reads the body. */
  async function begin(size, name = 'slow.bin') {
    const request = rawRequest(`PUT ${new URL(link.url).pathname}/${name}`, {
      'content-length': size,
      expect: '100-continue',
    });
    await request.heard(/100 Continue/);
    return request;
  }
  const filesOn = async (portId) => (await api.get(`/ports/${portId}/files`)).items;
  return { ...kit, clock, link, newLink, put, begin, filesOn };
}

test.each([0, 10, 100_000, 3_000_000])(
  '%i bytes through a link are a received file, routed and receipted',
  async (size) => {
    const { api, put, filesOn } = await withLink();
    const bytes = randomBytes(size);
    const { status, headers, ...receipt } = await put(encodeURIComponent('订单 #1+.bin'), bytes);
    const [file] = await filesOn('suppliers');
    expect(status).toBe(201);
    expect(receipt).toEqual({
      id: file.id,
      name: '订单 #1+.bin',
      size,
      sha256: hash('sha256', bytes),
      receivedAt: file.createdAt,
    });
    expect(file).toMatchObject({
      direction: 'receive',
      status: 'received',
      queuedBy: { kind: 'link', name: 'Acme Ltd' },
    });
    const [copy] = await filesOn('erp');
    expect((await api.send('GET', `/files/${copy.id}/content`)).bytes.equals(bytes)).toBe(true);
    expect((await api.get('/ports/suppliers/upload-links')).items).toMatchObject([
      { filesReceived: 1, lastUsedAt: file.createdAt },
    ]);
  },
);

test('the ordinary upload on an inbox is a received file too, under the same limits, and also while it is held', async () => {
  const { api, put, filesOn } = await withLink({ fileMask: '*.pdf' });
  await api.put('/ports/suppliers/hold', { until: '2027-04-01T00:00:00Z', reason: 'works' });
  expect(await api.upload('suppliers', 'a.PDF', 'a')).toMatchObject({ status: 'received', direction: 'receive' });
  await expect(api.upload('suppliers', 'a.exe', 'a')).rejects.toThrow('inbox-name-refused');
  expect((await put('b.pdf', 'b')).status).toBe(201);
  expect((await filesOn('erp')).map(({ name }) => name)).toEqual(['b.pdf', 'a.PDF']);
});

test('a link is stored as a hash, shown once, audited, and made only by an operator for an inbox', async () => {
  const { api, call, store, link } = await withLink();
  const secret = link.url.split('/').at(-1);
  expect(link.expiresAt).toBe('2027-03-31T08:00:00.000Z');
  const rows = await store.read.q.select().from(store.read.t.uploadLinks);
  expect(rows).toMatchObject([{ secretHash: hash('sha256', secret) }]);
  const listed = await api.get('/ports/suppliers/upload-links');
  await api.delete(`/upload-links/${link.id}`);
  const audit = await api.get('/logs/audit?portId=suppliers');
  expect(JSON.stringify([rows, listed, audit])).not.toContain(secret);
  expect(audit.items.slice(0, 2).map(({ message }) => message)).toEqual([
    'Revoked the upload link Acme Ltd.',
    expect.stringContaining('Created the upload link Acme Ltd, valid until Mar 31, 2027'),
  ]);
  await expect(call('createUploadLink', { portId: 'suppliers' }, 'viewer')).rejects.toMatchObject({
    kind: 'forbidden',
  });
  await expect(api.post('/ports/erp/upload-links')).rejects.toThrow('port-not-inbox');
  for (const expiresAt of ['2020-01-01T00:00:00Z', '2099-01-01T00:00:00Z'])
    await expect(api.post('/ports/suppliers/upload-links', { expiresAt })).rejects.toThrow('expiresAt: Choose a time');
});

test('expired, revoked and unknown links, and those of a deleted inbox, get one answer', async () => {
  const { api, url, clock, link, newLink, put } = await withLink();
  const [expired, revoked] = [await newLink({ expiresAt: '2027-03-01T08:00:01Z' }), await newLink()];
  clock.freeze(1000);
  await api.delete(`/upload-links/${revoked.id}`);
  const answers = new Set();
  async function expectClosed(closed) {
    expect(await put('a', 'a', {}, closed)).toMatchObject({ status: 404, error: { code: 'link-closed' } });
    const page = await fetch(closed.url);
    answers.add(`${page.status} ${await page.text()}`);
  }
  for (const closed of [expired, revoked, { url: `${url}/upload/nonsense` }]) await expectClosed(closed);
  await api.delete('/ports/suppliers');
  await api.post('/ports', { id: 'suppliers', type: 'inbox' });
  await expectClosed(link);
  expect([...answers]).toEqual([expect.stringMatching(/^404 /)]);
});

test('an operator with a scope manages only the links of its own inboxes', async () => {
  const { api, url, link } = await withLink();
  await api.post('/ports', { id: 'own', type: 'inbox' });
  const scoped = restClient(url, (await api.post('/tokens', { name: 's', role: 'operator', ports: ['own'] })).token);
  const own = await scoped.post('/ports/own/upload-links');
  expect((await scoped.get('/ports/own/upload-links')).items).toMatchObject([{ id: own.id }]);
  await scoped.delete(`/upload-links/${own.id}`);
  for (const [method, path] of [
    ['GET', '/ports/suppliers/upload-links'],
    ['POST', '/ports/suppliers/upload-links'],
    ['DELETE', `/upload-links/${link.id}`],
  ])
    expect((await scoped.send(method, path)).status).toBe(404);
});

test('revoking stops an upload that is under way, and expiry does not', async () => {
  const { api, clock, link, begin, filesOn } = await withLink();
  const [finishing, stopped] = [await begin(1, 'finishing'), await begin(1, 'stopped')];
  clock.jump(31 * 86_400_000);
  finishing.socket.write('a');
  await finishing.heard(/201 Created/);
  await api.delete(`/upload-links/${link.id}`);
  stopped.socket.write('a');
  await stopped.heard(/link-closed/);
  expect(await filesOn('suppliers')).toMatchObject([{ name: 'finishing' }]);
});

test('the page and the refusals tell nothing of the installation, and settings stay text', async () => {
  const { api, link, put } = await withLink({ fileMask: '*.pdf, <b>"' });
  for (const [headers, query, title] of [
    [{}, '', 'Upload files'],
    [{ 'accept-language': 'zh-CN' }, '.', '上传文件'],
    [{ 'accept-language': 'zh-CN' }, '/?lang=en', 'Upload files'],
  ]) {
    const page = await (await fetch(link.url + query, { headers })).text();
    expect(page).toContain(`<h1>${title}</h1>`);
    expect(page).toContain('*.pdf, &lt;b&gt;&quot;');
    expect(page).not.toMatch(/breakwater|suppliers|\berp\b|Acme|_next/i);
  }
  await api.patch('/settings', { storage: { minFreeBytes: 2 ** 52 } });
  expect(await put('a.pdf', 'a')).toMatchObject({ status: 507, error: { code: 'link-unavailable' } });
});

test('names and sizes are refused before the body is asked for', async () => {
  const { link, rawRequest, filesOn } = await withLink({ fileMask: '*.pdf', maxFileBytes: 1024 });
  for (const [name, size, answer] of [
    ['a.exe', 1, /^HTTP\/1.1 400.*a name like \*\.pdf/s],
    ['a.pdf', 1025, /^HTTP\/1.1 413.*limit of 1 KiB/s],
    ['..%2Fa.pdf', 1, /^HTTP\/1.1 400.*invalid-input/s],
    ['in/a.pdf', 1, /^HTTP\/1.1 400.*invalid-input/s],
    ['a%0D%0A.pdf', 1, /^HTTP\/1.1 400.*invalid-input/s],
    ['%FF.pdf', 1, /^HTTP\/1.1 400.*url-encoding/s],
    ['', 1, /^HTTP\/1.1 400.*link-needs-name/s],
  ]) {
    const { heard } = rawRequest(`PUT ${new URL(link.url).pathname}/${name}`, {
      'content-length': size,
      expect: '100-continue',
    });
    expect(await heard(/\}$/)).toMatch(answer);
  }
  expect(await filesOn('suppliers')).toEqual([]);
});

test('a body of unknown length is cut off at the limit, and leaves nothing', async () => {
  const { store, put } = await withLink({ maxFileBytes: 1_000_000 });
  const chunked = (size) => new Blob([Buffer.alloc(size)]).stream();
  expect(await put('a', chunked(1_000_001))).toMatchObject({ status: 413, error: { code: 'inbox-file-too-large' } });
  expect(await readdir(join(store.dataDir, 'incoming'), { recursive: true })).toHaveLength(1);
  expect((await put('.hidden', chunked(1_000_000))).status).toBe(201);
});

test('a repeat is taken once, and a key is of use only on its own link', async () => {
  const { api, newLink, put } = await withLink();
  const key = { 'idempotency-key': 'k' };
  const first = await put('a', 'a', key);
  expect((await put('a', 'a', key)).id).toBe(first.id);
  expect(await put('b', 'b', key, await newLink())).toMatchObject({ name: 'b' });
  expect((await api.get('/ports/suppliers/upload-links')).items).toMatchObject([
    { filesReceived: 1 },
    { filesReceived: 1 },
  ]);
});

test('a sender that only drips is dropped, and a slow but steady one is not', async () => {
  const { clock, web, begin } = await withLink();
  const sockets = [];
  web.server.on('connection', (socket) => sockets.push(socket));
  async function sendSlowly(bytesEachTime, times) {
    const request = await begin(bytesEachTime * 4);
    const ours = sockets.at(-1);
    for (let count = 0; count < times; count += 1) {
      const expected = ours.bytesRead + bytesEachTime;
      await clock.advance(40_000);
      request.socket.write(Buffer.alloc(bytesEachTime));
      await expect.poll(() => ours.bytesRead, { timeout: 30_000 }).toBe(expected);
    }
    return request.heard(/\}$/);
  }
  expect(await sendSlowly(100, 2)).toMatch(/ 408 .*body-too-slow/s);
  expect(await sendSlowly(limits.partnerBytesPerMinute, 4)).toMatch(/201 Created/);
});

test('a link takes only so many uploads at once, and other links go on', async () => {
  const { begin, put, newLink } = await withLink();
  const running = await Promise.all(Array.from({ length: limits.linkUploadsAtOnce }, () => begin(1)));
  const refused = await put('a', 'a');
  expect([refused.status, refused.error.code, refused.headers.get('retry-after')]).toEqual([429, 'link-busy', '1']);
  expect((await put('a', 'a', {}, await newLink())).status).toBe(201);
  running[0].socket.write('a');
  await running[0].heard(/201 Created/);
  expect((await put('a', 'a')).status).toBe(201);
});

test('a link takes only so many uploads a minute', async () => {
  const { services, clock, link, put } = await withLink();
  for (let count = 0; count < limits.linkUploadsPerMinute; count += 1)
    await withinRate({ services }, link.id, async () => {});
  clock.freeze(45_000);
  const refused = await put('a', 'a');
  expect([refused.status, refused.error.code, refused.headers.get('retry-after')]).toEqual([429, 'link-rate', '15']);
  clock.freeze(15_000);
  expect((await put('a', 'a')).status).toBe(201);
});
