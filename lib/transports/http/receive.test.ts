import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { fetchAll, listAll } from '@/e2e/conformance/harness';
import { startHttpPartner } from '@/e2e/servers/http-partner';
import { driverOf, failureOf, forTest } from '@/e2e/servers/transport-kit';
import { http } from '@/lib/model/port-types/http';
import { transport } from '.';

const { connect } = driverOf(transport, http.schema);

async function setUp(path = '/out/daily%20orders.csv?key=abcdef', options = {}) {
  const partner = await forTest(startHttpPartner());
  return { partner, session: await connect({ receiveUrl: partner.url + path }, { direction: 'receive', ...options }) };
}

test('the file has the name that the partner gives, in raw UTF-8 too', async () => {
  const { partner, session } = await setUp();
  partner.script = (_, { socket }) => {
    socket.end('HTTP/1.1 200 OK\r\nContent-Length: 3\r\nContent-Disposition: filename=订单 01.csv;\r\n\r\nabc');
    return 'handled';
  };
  expect(await listAll(session)).toMatchObject([{ name: '订单 01.csv', version: null, size: 3 }]);
});

test('a URL with no path names the file after its host', async () => {
  const { partner, session } = await setUp('');
  partner.script = () => ({ status: 200 });
  expect(await listAll(session)).toMatchObject([{ name: '127.0.0.1' }]);
});

test.each([204, 304])('%i is no file', async (status) => {
  const { partner, session } = await setUp(undefined, { concurrency: 1 });
  partner.script = () => ({ status });
  expect([await listAll(session), await listAll(session)]).toEqual([[], []]);
});

test.each([302, 404, 500])('%i is a failed listing', async (status) => {
  const { partner, session } = await setUp();
  partner.script = () => ({ status });
  expect(await failureOf(listAll(session))).toMatchObject({ cause: { httpStatus: status }, isConnectionFault: true });
});

test('one GET serves the listing and the fetch, and a body that nobody fetched blocks nothing', async () => {
  const { partner, session } = await setUp(undefined, { concurrency: 1 });
  partner.offered = { name: 'a', bytes: randomBytes(8 * 1024 ** 2) };
  await listAll(session);
  const [file] = await listAll(session);
  expect((await fetchAll(session, file)).equals(partner.offered.bytes)).toBe(true);
  expect(partner.requests).toHaveLength(2);
});

test('time that our own reader takes is not the partner’s silence', async () => {
  const { partner, session } = await setUp(undefined, { timeoutMs: 1000 });
  const body = randomBytes(2 * 1024 ** 2);
  partner.script = () => ({ status: 200, headers: { connection: 'close' }, body });
  const [file] = await listAll(session);
  await new Promise((resolve) => setTimeout(resolve, 1500));
  expect((await fetchAll(session, file)).equals(body)).toBe(true);
});

test('an interim reply is passed over, and a file that looks like one is not', async () => {
  const { partner, session } = await setUp();
  const body = 'HTTP/1.1 100 Continue\r\n\r\n';
  partner.script = (_request, response) => {
    response.writeContinue();
    response.setHeader('content-length', body.length).flushHeaders();
    setTimeout(() => response.end(body), 20);
    return 'handled';
  };
  const [file] = await listAll(session);
  expect(String(await fetchAll(session, file))).toBe(body);
});
