import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { drip, signInPage, startHttpPartner } from '@/e2e/servers/http-partner';
import { driverOf, failureOf, forTest, smallFile } from '@/e2e/servers/transport-kit';
import { http } from '@/lib/model/port-types/http';
import { transport } from '.';

const driver = driverOf(transport, http.schema);

async function send(script, options = {}) {
  const partner = await forTest(startHttpPartner());
  partner.script = script;
  return (await driver.connect({ url: partner.url }, options)).send(smallFile('a'));
}

test.each([
  [502, '', true],
  [504, '', true],
  [524, '', true],
  [303, '', true],
  [503, 'upstream connect error or disconnect/reset before headers. reset reason: connection termination', true],
  [503, 'upstream connect error or disconnect/reset before headers. reset reason: connection failure', false],
  [307, '', false],
  [400, '', false],
])('after %i %s the file may have landed: %s', async (status, body, mayHaveLanded) => {
  expect(await failureOf(send(() => ({ status, body })))).toMatchObject({
    cause: { httpStatus: status },
    mayHaveLanded,
  });
});

test.each([
  ['at once', () => ({ status: 200, body: signInPage })],
  ['compressed', () => ({ status: 200, headers: { 'content-encoding': 'gzip' }, body: gzipSync(signInPage) })],
  ['after long styles', () => ({ status: 200, body: signInPage.replace('<form', `${' '.repeat(200_000)}<form`) })],
  [
    'slowly',
    (_, response) => {
      response.write('<html>');
      setTimeout(() => response.end(signInPage), 1500);
      return 'handled';
    },
  ],
])('a sign-in page that comes %s is a refused login, and no delivery', async (_, script) => {
  expect(await failureOf(send(script))).toMatchObject({
    cause: { code: 'login', httpReason: 'sign-in-page' },
    isConnectionFault: true,
    mayHaveLanded: false,
  });
});

test('a 200 is delivery however its text drips, and a 500 a failure', async () => {
  const [text, page, error] = await Promise.all([
    send((_, response) => drip(response, 'x'), { timeoutMs: 3_600_000 }),
    send((_, response) => drip(response, '<div>'.repeat(100)), { timeoutMs: 1500 }),
    failureOf(send((_, response) => drip(response.writeHead(500), 'x'), { timeoutMs: 3_600_000 })),
  ]);
  expect([text.reply, page.reply]).toEqual([expect.stringMatching(/^200 x/), expect.stringMatching(/^200 <div>/)]);
  expect(error.cause.httpStatus).toBe(500);
});

test('a server cannot say "102 Processing" for ever', async () => {
  const processing = (_, response) => {
    const timer = setInterval(() => response.writeProcessing(), 20);
    response.on('close', () => clearInterval(timer));
    return 'handled';
  };
  expect((await failureOf(send(processing, { timeoutMs: 150 }))).cause.code).toBe('timeout');
});

test('a compressed reply is shown as text', async () => {
  const answer = { status: 400, headers: { 'content-encoding': 'gzip' }, body: gzipSync('No order number') };
  expect((await failureOf(send(() => answer))).cause.detail).toBe('No order number');
});

test.each([
  [{}, 'Breakwater'],
  [{ 'user-agent': 'Acme' }, 'Acme'],
])('with the headers %o, the token request and the upload have the User-Agent %s', async (headers, agent) => {
  const partner = await forTest(startHttpPartner());
  partner.script = () => ({ status: 200, body: '{"access_token":"t"}' });
  const settings = { url: partner.url, headers, auth: { type: 'oauth2', tokenUrl: partner.url, clientId: 'a' } };
  await (await driver.connect(settings)).send(smallFile('a'));
  expect(partner.requests.map((request) => request.headers['user-agent'])).toEqual([agent, agent]);
});
