import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { rmSync, truncateSync } from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import { createServer } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { startHttpPartner } from '@/e2e/servers/http-partner';
import { driverOf, failureOf, fileOnDisk, forTest, smallFile } from '@/e2e/servers/transport-kit';
import { limits } from '@/lib/model/limits';
import { http } from '@/lib/model/port-types/http';
import { TransportError } from '@/lib/model/transport-error';
import { transport } from '.';

const { connect } = driverOf(transport, http.schema);

async function setUp(settings = {}, options = {}, path = '/in/{name}') {
  const partner = await forTest(startHttpPartner());
  return { partner, session: await connect({ url: partner.url + path, ...settings }, options) };
}

async function rawServer(onSocket) {
  const server = createServer((socket) => onSocket(socket.on('error', () => {}))).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${server.address().port}/`;
}

test('the body is the file, and its name and id go in the URL and the headers', async () => {
  const { partner, session } = await setUp(
    { method: 'put', headers: { 'Content-Type': 'text/csv' } },
    {},
    '/in/{name}?f={name}',
  );
  const file = smallFile("订单 #1's.csv");
  const encoded = "%E8%AE%A2%E5%8D%95%20%231's.csv";
  expect(await session.send(file)).toEqual({ location: `${partner.url}/in/${encoded}`, reply: '200 OK' });
  expect(partner.delivered).toMatchObject([
    {
      method: 'PUT',
      path: `/in/${encoded}?f=${encoded}`,
      body: file.content.bytes,
      headers: {
        'idempotency-key': file.id,
        'content-type': 'text/csv',
        'content-disposition': `attachment; filename="__ #1's.csv"; filename*=UTF-8''%E8%AE%A2%E5%8D%95%20%231%27s.csv`,
      },
    },
  ]);
});

test.each([
  [400, {}, 'http-status', false],
  [401, {}, 'login', true],
  [403, {}, 'http-status', false],
  [404, {}, 'http-status', false],
  [407, {}, 'login', true],
  [429, {}, 'http-status', true],
  [500, { 'retry-after': '5' }, 'http-status', false],
  [503, {}, 'http-status', false],
  [503, { 'retry-after': 'soon' }, 'http-status', false],
  [503, { 'retry-after': '5' }, 'http-status', true],
])('status %i with %o is %s, connection fault %s', async (status, headers, code, isConnectionFault) => {
  const { partner, session } = await setUp();
  partner.script = () => ({ status, headers, body: 'No' });
  const error = await failureOf(session.send(smallFile('a')));
  expect(error).toMatchObject({
    cause: { code, httpStatus: status, detail: 'No' },
    isConnectionFault,
    mayHaveLanded: false,
  });
  expect(partner.requests).toHaveLength(1);
});

test.each([
  [{ 'retry-after': '120' }, 120],
  [{ 'retry-after': 'Wed, 21 Oct 2015 07:38:00 GMT', date: 'Wed, 21 Oct 2015 07:28:00 GMT' }, 600],
  [{ 'retry-after': 'Wed, 21 Oct 2015 07:38:00 GMT' }, 0],
  [{ 'retry-after': '-1' }, undefined],
])('Retry-After %o is %s seconds', async (headers, seconds) => {
  const { partner, session } = await setUp();
  partner.script = () => ({ status: 429, headers });
  expect((await failureOf(session.send(smallFile('a')))).cause.retryAfterSeconds).toBe(seconds);
});

test('a redirect is not followed, and says where it points', async () => {
  const { partner, session } = await setUp();
  partner.script = () => ({ status: 307, headers: { location: `${partner.url}/moved?token=abcdef` } });
  const { cause } = await failureOf(session.send(smallFile('a')));
  expect(cause).toMatchObject({ httpStatus: 307, detail: `Location: ${partner.url}/moved` });
  expect(partner.requests).toHaveLength(1);
});

test('a 2xx is delivery, whether its text is endless or broken off', async () => {
  const { partner, session } = await setUp();
  partner.script = ({ name }, response) => {
    response.write('x'.repeat(name === 'endless' ? 100_000 : 2), () => name === 'endless' || response.destroy());
    return 'handled';
  };
  expect((await session.send(smallFile('endless'))).reply).toBe(`200 ${'x'.repeat(limits.replyBytes)}`);
  expect((await session.send(smallFile('broken'))).reply).toBe('200 xx');
});

test('a 2xx that comes before the file has left is no delivery', async () => {
  const url = await rawServer((socket) =>
    socket.once('data', () => socket.pause().write('HTTP/1.1 200 OK\r\ncontent-length: 0\r\n\r\n')),
  );
  const session = await connect({ url });
  const error = await failureOf(session.send(fileOnDisk('big', Buffer.alloc(64 * 1024 ** 2))));
  expect(error.cause.code).toBe('incomplete');
});

test.each([1, 7, 26, 1000])(
  'a 100 Continue that was not asked for is passed over, in pieces of %i bytes',
  async (step) => {
    const answer =
      'HTTP/1.1 103 Early Hints\r\n\r\nHTTP/1.0 100 Continue\r\n\r\nHTTP/1.1 100\r\nx: y\r\n\r\nHTTP/1.1 201 Created\r\ncontent-length: 16\r\n\r\n';
    const text = 'HTTP/1.1 100\r\n\r\n';
    let connections = 0;
    const url = await rawServer((socket) => {
      connections++;
      socket.setNoDelay().on('data', async (request) => {
        if (!request.includes('the end')) return;
        for (let start = 0; start < answer.length; start += step)
          await delay(1, socket.write(answer.slice(start, start + step)));
        socket.write(text);
      });
    });
    const session = await connect({ url });
    for (const name of ['first', 'second'])
      expect((await session.send(smallFile(name, 'the end'))).reply).toMatch(/^201 HTTP\/1.1 100/);
    expect(connections).toBe(1);
  },
);

test('a 100 Continue in the middle of a large upload does not end it', async () => {
  const bytes = randomBytes(16 * 1024 ** 2);
  const server = createHttpServer(async (request, response) => {
    response.writeContinue();
    response.end(String(bytes.equals(await buffer(request))));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  const session = await connect({ url: `http://127.0.0.1:${server.address().port}/` });
  expect((await session.send(fileOnDisk('big', bytes))).reply).toBe('200 true');
});

test('a server that speaks another protocol is a connection fault', async () => {
  const session = await connect({
    url: await rawServer((socket) => socket.once('data', () => socket.end('SSH-2.0-OpenSSH\r\n'))),
  });
  expect(await failureOf(session.send(smallFile('a')))).toMatchObject({
    cause: { code: 'protocol' },
    isConnectionFault: true,
  });
});

test.each([200, 400])('secrets that a %i reply echoes are masked', async (status) => {
  const settings = {
    auth: { type: 'basic', username: 'edi', password: 'pä"ss/word' },
    headers: { 'X-Key': 'Key header-secret' },
  };
  const { partner, session } = await setUp(settings, {}, '/in?sig=query%2Bsecret&v=2');
  const echo = ({ path, headers }) =>
    JSON.stringify([path, decodeURIComponent(path), headers, 'pä"ss/word', 'header-secret']);
  partner.script = (request) => ({
    status,
    body: echo(request)
      .padEnd(limits.replyBytes - 8)
      .concat('header-secret'),
  });
  const shown = JSON.stringify(await session.send(smallFile('a')).catch((error) => [error.message, error.cause]));
  expect(shown).toContain('v=2');
  expect(shown).not.toMatch(/secret|header-|word|query|YW5u/);
});

test('a socket that the partner closed while idle fails no file', async () => {
  const { partner, session } = await setUp();
  for (let number = 0; number < 20; number++) {
    await session.send(smallFile(`${number}`));
    partner.dropConnections();
  }
  expect(partner.delivered).toHaveLength(20);
});

test('a file that goes again on a new socket keeps its key, and is marked', async () => {
  const { partner, session } = await setUp();
  await session.send(smallFile('first'));
  partner.script = () => (partner.requests.length === 2 ? 'reset' : undefined);
  const file = smallFile('second');
  expect(await session.send(file)).toMatchObject({ wasRepeated: true });
  expect(partner.requests.slice(1).map(({ headers }) => headers['idempotency-key'])).toEqual([file.id, file.id]);
});

test('a file that hangs times out alone', async () => {
  const { partner, session } = await setUp({}, { timeoutMs: 1500 });
  partner.script = ({ name }) => (name === 'hangs' ? 'hang' : undefined);
  const failure = failureOf(session.send(smallFile('hangs')));
  await session.send(smallFile('goes'));
  expect(await failure).toMatchObject({ cause: { code: 'timeout' }, isConnectionFault: false, mayHaveLanded: true });
  await session.send(smallFile('goes too'));
});

test('the window narrows for a server that answers 503 to more than two at once', async () => {
  const { partner, session } = await setUp();
  let busy = 0;
  partner.script = async () => {
    if (busy === 2) return { status: 503 };
    busy++;
    await new Promise((resolve) => setTimeout(resolve, 5));
    busy--;
  };
  await Promise.all(Array.from({ length: 60 }, (_, number) => session.send(smallFile(`${number}`))));
  expect(partner.delivered).toHaveLength(60);
});

test.each([
  ['missing', (path) => rmSync(path)],
  ['cut short', (path) => truncateSync(path, 200_000)],
])('our own payload file being %s is not the partner’s fault', async (_, damage) => {
  const { partner, session } = await setUp();
  const file = fileOnDisk('a', randomBytes(500_000));
  damage(file.content.path);
  expect(await failureOf(session.send(file))).not.toBeInstanceOf(TransportError);
  await session.send(smallFile('b'));
  expect(partner.delivered.map(({ name }) => name)).toEqual(['b']);
});

test.runIf(process.platform === 'linux')(
  'an upload goes on while the partner slowly reads what the kernel holds',
  async () => {
    const size = 2 * 1024 ** 2;
    const url = await rawServer((socket) => {
      let readBytes = 0;
      socket.on('data', (chunk) => {
        readBytes += chunk.length;
        if (readBytes > size) socket.end('HTTP/1.1 204 No Content\r\n\r\n');
        setTimeout(() => socket.resume(), chunk.length / 600);
        socket.pause();
      });
    });
    const session = await connect({ url }, { timeoutMs: 2000 });
    expect((await session.send(fileOnDisk('a', Buffer.alloc(size)))).reply).toBe('204');
  },
);

test('one connection serves file after file, from memory and from disk', async () => {
  const { partner, session } = await setUp();
  for (let size = 0; size < 40; size++) {
    await session.send(smallFile('a'));
    await session.send(fileOnDisk('b', Buffer.alloc(size * 5000)));
  }
  expect([partner.delivered.length, partner.connections]).toEqual([80, 1]);
});
