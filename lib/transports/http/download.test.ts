import { randomBytes } from 'node:crypto';
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { fetchAll, listAll } from '@/e2e/conformance/harness';
import { certificates } from '@/e2e/servers/certificates';
import { drip, signInPage, startHttpPartner } from '@/e2e/servers/http-partner';
import { driverOf, failureOf, forTest } from '@/e2e/servers/transport-kit';
import { http } from '@/lib/model/port-types/http';
import { transport } from '.';

const driver = driverOf(transport, http.schema);
const csv = Buffer.from(`id,amount\n${randomBytes(300_000).toString('hex')}`);

async function receive(settings, options = {}) {
  const source = await driver.connect(settings, { direction: 'receive', ...options });
  const [file] = await listAll(source);
  return file && { ...file, bytes: await fetchAll(source, file) };
}

async function receiveAnswer(answer, path = '/orders.csv', options = {}) {
  const partner = await forTest(startHttpPartner());
  partner.script = typeof answer === 'function' ? answer : () => ({ status: 200, ...answer });
  return receive({ receiveUrl: partner.url + path }, options);
}

test.each([
  ['gzip', gzipSync(csv)],
  ['X-GZIP', gzipSync(csv)],
  ['gzip', Buffer.concat([gzipSync(csv.subarray(0, 9)), gzipSync(csv.subarray(9))])],
  ['deflate', deflateSync(csv)],
  ['deflate', deflateRawSync(csv)],
  ['br', brotliCompressSync(csv, { params: { 1: 1 } })],
  ['deflate, gzip', gzipSync(deflateSync(csv))],
  ['UTF-8', csv],
  ['gzip', csv],
])('Content-Encoding %s is undone: case %#', async (encoding, body) => {
  expect((await receiveAnswer({ headers: { 'content-encoding': encoding }, body })).bytes.equals(csv)).toBe(true);
});

test.each([
  [{}, gzipSync(csv)],
  [{ 'content-encoding': 'gzip' }, gzipSync(csv)],
  [{ 'content-encoding': 'gzip' }, gzipSync(gzipSync(csv))],
])('a .gz file stays one: case %#', async (headers, body) => {
  expect((await receiveAnswer({ headers, body }, '/orders.csv.gz')).bytes.equals(gzipSync(csv))).toBe(true);
});

test.each([
  ['gzip', gzipSync(csv).subarray(0, -4)],
  ['gzip', gzipSync(csv).fill(0, 5000, 5010)],
  ['br', brotliCompressSync(csv, { params: { 1: 1 } }).subarray(0, 5000)],
  ['zstd', csv],
])('%s that cannot be unpacked is no file: case %#', async (encoding, body) => {
  const error = await failureOf(receiveAnswer({ headers: { 'content-encoding': encoding }, body }));
  expect(error.cause.httpReason).toBe('encoding');
});

test.each([
  [{ 'content-type': 'text/html' }, signInPage],
  [{ 'content-type': 'text/csv' }, `\ufeff<!-- portal -->\n${signInPage}`],
  [{}, signInPage.replace('<form', `<style>${'a{}'.repeat(100_000)}</style><form`)],
  [{}, signInPage.replace('<input type="password"', '<INPUT\nname=p TYPE = Password')],
  [{ 'content-encoding': 'gzip' }, gzipSync(signInPage)],
])('a sign-in page is a refused login: case %#', async (headers, body) => {
  expect(await failureOf(receiveAnswer({ headers, body }))).toMatchObject({
    cause: { code: 'login', httpReason: 'sign-in-page' },
    isConnectionFault: true,
  });
});

test.each([
  [{ 'content-type': 'text/html' }, `<html>${'<p>Your password has expired'.repeat(50_000)}`],
  [{ 'content-type': 'text/html' }, '<html><input data-type="password"><!-- <input type="password"> -->'],
  [{ 'content-disposition': 'attachment; filename=login.html' }, signInPage],
  [{}, 'id,note\n1,<input type="password">'],
])('other pages and texts are files: case %#', async (headers, body) => {
  expect(String((await receiveAnswer({ headers, body })).bytes) === body).toBe(true);
});

test('a 202 is no file yet, and a 206 is one only if it is all of it', async () => {
  expect(await receiveAnswer({ status: 202, body: '{"state":"preparing"}' })).toBeUndefined();
  const range = (size) =>
    receiveAnswer({ status: 206, headers: { 'content-range': `bytes 0-2/${size}` }, body: 'abc' });
  expect((await failureOf(range(9))).cause.code).toBe('incomplete');
  expect(String((await range(3)).bytes)).toBe('abc');
});

test('a drip is no progress, and a slow download goes on', async () => {
  const dripping = receiveAnswer((_, response) => drip(response, 'x'), '/a', { timeoutMs: 1000 });
  const slow = receiveAnswer((_, response) => drip(response, 'x'.repeat(200), 25), '/a', { timeoutMs: 2000 });
  expect((await failureOf(dripping)).cause).toMatchObject({ code: 'timeout', httpReason: 'too-slow' });
  expect((await slow).bytes).toHaveLength(5000);
});

const redirect = (location, status = 302) => ({ status, headers: { location } });

test('a redirect is followed, and the login goes only to the port’s own origin', async () => {
  const { valid, ca, client } = certificates();
  const partner = await forTest(startHttpPartner(valid));
  const store = await forTest(startHttpPartner({ ...valid, requestCert: true, rejectUnauthorized: false }));
  const shownCertificates = [];
  store.server.on('secureConnection', (socket) => shownCertificates.push(socket.getPeerX509Certificate()));
  partner.script = ({ path }) =>
    ({ '/latest': redirect('today', 307), '/today': redirect(`${store.url}/x?signature=a%2Fb`) })[path] ?? {
      status: 200,
      body: 'abc',
    };
  store.script = () => redirect(`${partner.url}/files/orders.csv`);
  const file = await receive({
    receiveUrl: `${partner.url}/latest`,
    auth: { type: 'bearer', token: 't' },
    headers: { 'X-Api-Key': 'k', 'User-Agent': 'Acme' },
    caCertificate: ca,
    clientCertificate: client.cert,
    clientKey: client.key,
  });
  expect([file.name, String(file.bytes)]).toEqual(['orders.csv', 'abc']);
  const seen = ({ path, headers }) => [path, headers.authorization, headers['x-api-key'], headers['user-agent']];
  expect([...partner.requests, ...store.requests].map(seen)).toEqual([
    ['/latest', 'Bearer t', 'k', 'Acme'],
    ['/today', 'Bearer t', 'k', 'Acme'],
    ['/files/orders.csv', undefined, undefined, 'Acme'],
    ['/x?signature=a%2Fb', undefined, undefined, 'Acme'],
  ]);
  expect(shownCertificates).toEqual([undefined]);
});

test('a redirect never leaves HTTPS, and a loop ends', async () => {
  const { valid, ca } = certificates();
  const [partner, plain] = [await forTest(startHttpPartner(valid)), await forTest(startHttpPartner())];
  for (const [location, httpReason] of [
    [`${plain.url}/a?signature=abcdef`, 'unsafe-redirect'],
    [plain.url.replace('http', 'ftp'), 'unsafe-redirect'],
    ['/again', 'redirect-loop'],
  ]) {
    partner.script = () => redirect(location);
    const { cause } = await failureOf(receive({ receiveUrl: partner.url, caCertificate: ca }));
    expect(cause).toMatchObject({ httpReason, detail: `Location: ${location.split('?')[0]}` });
  }
  expect(plain.connections).toBe(0);
});
