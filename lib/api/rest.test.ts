import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { testApi } from '@/e2e/support/test-api';
import { scratchDir } from '@/e2e/support/test-store';

const port = { id: '订单', type: 'folder', settings: { sendPath: '/nowhere' }, automation: { send: 'off' } };

test('a script creates a port, queues a file, sends it and reads it back', async () => {
  const { api } = await testApi({ engine: true });
  const sendPath = await scratchDir();
  expect((await api.send('POST', '/ports', { ...port, settings: { sendPath } })).status).toBe(201);
  const bytes = Buffer.from([0xef, 0xbb, 0xbf, 0, 255, 13, 10]);
  const name = 'Müller 订单 #1+%.csv';
  const file = await api.upload(port.id, name, bytes, { 'idempotency-key': 'k' });
  expect((await api.upload(port.id, name, bytes, { 'idempotency-key': 'k' })).id).toBe(file.id);

  expect(await api.post('/ports/订单/send')).toMatchObject({ succeeded: 1, failed: 0 });
  expect(await readFile(join(sendPath, name))).toEqual(bytes);
  const download = await api.send('GET', `/files/${file.id}/content`);
  expect(download.bytes).toEqual(bytes);
  expect(download.headers.get('content-disposition')).toBe(
    `attachment; filename="M_ller __ #1+%.csv"; filename*=UTF-8''${encodeURIComponent(name)}`,
  );
  expect((await api.send('GET', '/logs/transactions.csv?portId=订单')).body).toContain(name);
  expect((await api.send('DELETE', '/ports/订单')).status).toBe(204);
});

test('query values are read as people type them', async () => {
  const { api } = await testApi();
  await api.post('/ports', port);
  for (const name of ['a', 'b']) await api.upload(port.id, name, name);
  const query = 'status=Unsent&limit=1&cursor=&from=2020-01-01&until=2999-01-01T00:00:00+08:00';
  expect((await api.get(`/ports/订单/files/?${query}`)).items).toMatchObject([{ name: 'b' }]);
  expect((await api.send('GET', '/ports?limit=1001')).body.error.fields).toEqual({ limit: 'Enter 1,000 or less.' });
  expect((await api.send('GET', '/ports?stat=paused')).body.error.fields).toHaveProperty('stat');
  expect((await api.send('POST', '/ports/订单/files/delete?status=')).status).toBe(400);
  expect((await api.get('/export/ports?ids=订单')).ports).toHaveLength(1);
  expect((await api.send('DELETE', '/ports/订单?discardFiles=false')).status).toBe(409);
  expect((await api.send('DELETE', '/ports/订单?discardFiles=True')).status).toBe(204);
});

test('a body may be empty, start with a BOM, have any content type, or be what was read', async () => {
  const { api } = await testApi();
  await api.post('/ports', `\ufeff${JSON.stringify(port)}\r\n`, {
    'content-type': 'application/x-www-form-urlencoded',
  });
  const saved = await api.patch('/ports/订单');
  expect(await api.patch('/ports/订单', { ...saved, contact: 'Clerk' })).toMatchObject({ contact: 'Clerk' });
  expect((await api.send('PATCH', '/ports/订单', { id: 'other' })).body.error.code).toBe('id-differs');
});

test.each(
  [
    ['POST', '/ports', '{"password": hunter2}', 400, 'body-not-json'],
    ['POST', '/ports', '[]', 400, 'body-not-object'],
    ['POST', '/import/ports', Buffer.from('\ufeff{}', 'utf16le'), 400, 'body-not-utf8'],
    ['POST', '/ports', ' '.repeat(1024 ** 2 + 1), 413, 'body-too-large'],
    ['POST', '/ports/p/files?name=%B6%A9%B5%A5', '', 400, 'url-encoding'],
    ['GET', '/ports/%E0', undefined, 400, 'url-encoding'],
    ['GET', '/ports/p', undefined, 404, 'port-not-found'],
    ['GET', '/nothing', undefined, 404, 'route-not-found'],
    ['PUT', '/ports', undefined, 405, 'method-not-allowed'],
  ].map(([method, path, body, status, code]) => ({ method, path, body, status, code })),
)('$method $path is refused with $code', async ({ method, path, body, status, code }) => {
  const answer = await (await testApi()).api.send(method, path, body);
  expect([answer.status, answer.body]).toEqual([status, { error: { code, message: expect.stringMatching(/ .*\.$/) } }]);
  expect(answer.body.error.message).not.toContain('hunter2');
});

test.each([
  ['GET /api/v1/ports/a b', {}, /^HTTP\/1.1 400 .*url-encoding/s],
  ['GET /api/v1/ports', { filler: 'x'.repeat(17_000) }, /^HTTP\/1.1 431 .*headers-too-large/s],
])('the malformed request %s is told why', async (line, headers, answer) => {
  expect(await (await testApi()).rawRequest(line, { ...headers, connection: 'close' }).closed).toMatch(answer);
});

test('a name that is not percent-encoded is never garbled', async () => {
  const { api, rawRequest } = await testApi();
  await api.post('/ports', port);
  const { closed } = rawRequest('POST /api/v1/ports/订单/files?name=发票.csv', { connection: 'close' });
  // Later versions of Node refuse such a URL themselves.
  expect(await closed).toMatch(/"name":"发票.csv"|url-encoding/);
});

test('messages follow Accept-Language', async () => {
  const { api } = await testApi();
  const message = async (language) =>
    (await api.send('GET', '/ports/p', undefined, { 'accept-language': language })).body.error.message;
  expect(await message('fr, en;q=0.5, zh-CN;q=0.8')).toMatch(/端口/);
  expect(await message('de')).toBe('There is no port p.');
});

test('health needs no token, and fails when the engine has stalled', async () => {
  const { url, services } = await testApi();
  expect((await fetch(`${url}/api/health`, { method: 'HEAD' })).status).toBe(200);
  services.isStalled = () => true;
  const answer = await fetch(`${url}/api/health`);
  expect([answer.status, (await answer.json()).error.code]).toEqual([503, 'engine-stalled']);
});

test('the OpenAPI document has each port type’s settings, and no loose end', async () => {
  const document = await (await testApi()).api.get('/openapi.json');
  const { schemas } = document.components;
  expect(schemas.SftpSettings.properties.tcpPort).toMatchObject({ default: 22, maximum: 65_535 });
  expect(document.paths['/ports'].post.requestBody.content['application/json'].schema.required).toEqual(['id', 'type']);
  const upload = document.paths['/ports/{id}/files'].post;
  expect(upload.parameters.map(({ name }) => name)).toEqual(['id', 'name', 'Idempotency-Key']);
  expect(upload.responses[201].content['application/json'].schema).toEqual({ $ref: '#/components/schemas/File' });

  const referenced = [...JSON.stringify(document).matchAll(/"\$ref":"([^"]*)"/g)].map(([, target]) => target);
  expect(new Set(referenced)).toEqual(new Set(Object.keys(schemas).map((name) => `#/components/schemas/${name}`)));
  const ids = Object.values(document.paths).flatMap((path) =>
    Object.values(path).map(({ operationId }) => operationId),
  );
  expect(new Set(ids).size).toBe(ids.length);
});
