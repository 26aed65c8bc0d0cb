import { randomBytes } from 'node:crypto';
import { rmSync, truncateSync, utimesSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { diskPartner } from '@/e2e/conformance';
import { fetchAll, listAll, listOnly } from '@/e2e/conformance/harness';
import { certificates, expiredAt } from '@/e2e/servers/certificates';
import { startFtpServer } from '@/e2e/servers/ftp-server';
import { driverOf, failureOf, fileOnDisk, forTest, smallFile } from '@/e2e/servers/transport-kit';
import { ftp } from '@/lib/model/port-types/ftp';
import { TransportError } from '@/lib/model/transport-error';
import { transport } from '.';

const driver = driverOf(transport, ftp.schema);
const receiving = { direction: 'receive' };
const numbered = (count) => Array.from({ length: count }, (_, number) => smallFile(`${number}.edi`));

async function setUp(options = {}) {
  const disk = await forTest(diskPartner());
  const server = await forTest(startFtpServer({ root: disk.root, tls: 'none', ...options }));
  const names = async () => [...(await disk.delivered()).keys()];
  return { disk, server, names, settings: { ...server.settings, sendPath: 'in', receivePath: 'out' } };
}

test.each([
  ['explicit', 'TLSv1.2'],
  ['explicit', 'TLSv1.3'],
  ['implicit', 'TLSv1.2'],
  ['implicit', 'TLSv1.3'],
])('%s %s reuses its session on every data connection, an empty one too', async (tls, tlsVersion) => {
  const { settings, names } = await setUp({ tls, tlsVersion });
  const session = await driver.connect(settings, { concurrency: 1 });
  for (const file of [smallFile('a'), smallFile('b', ''), smallFile('c')]) await session.send(file);
  expect(await names()).toEqual(['a', 'b', 'c']);
  expect(await driver.test(settings)).toEqual({ stages: ['name', 'connect', 'secure', 'login', 'folder'] });
});

test.each([
  [{ tls: 'explicit' }, { caCertificate: '' }, { tlsReason: 'untrusted' }],
  [{ tls: 'implicit', certificate: certificates().wrongName }, {}, { tlsReason: 'wrong-name' }],
  [
    { tls: 'explicit', certificate: certificates().expired },
    {},
    { tlsReason: 'expired', certificateValidTo: expiredAt },
  ],
  [{ tls: 'none' }, { tls: 'explicit' }, { tlsReason: 'handshake' }],
  [{ tls: 'none' }, { tls: 'implicit' }, { tlsReason: 'handshake' }],
])('no login is sent when TLS fails: case %#', async (options, overrides, cause) => {
  const { server, settings } = await setUp(options);
  expect(await driver.test({ ...settings, ...overrides })).toMatchObject({
    stages: ['name', 'connect', 'secure'],
    cause: { code: 'tls', ...cause },
  });
  expect(server.commands.join()).not.toMatch(/USER|PASS/);
});

test('the address that passive mode announces is not used', async () => {
  const { settings, names } = await setUp({ passiveAddress: '127.0.0.9' });
  await (await driver.connect(settings)).send(smallFile('a'));
  expect(await names()).toEqual(['a']);
});

test.each([
  ['PASV', '425 No ports left', 'unreachable'],
  ['PASV', '227 Nonsense', 'protocol'],
  ['STOR', '425 Cannot open the data connection', 'unreachable'],
  ['STOR', '522 TLS session reuse required', 'tls'],
  ['PASS', '421 Too many users', 'connection-refused'],
  ['PASS', '530 Sorry, the maximum number of clients is reached', 'connection-refused'],
  ['PASS', '530 Too many failed attempts', 'login'],
  ['PASS', 'hang', 'timeout'],
  ['USER', 'HTTP/1.1 400 Bad Request', 'protocol'],
])('%s answered with "%s" is the connection fault %s', async (command, reply, code) => {
  const { server, settings } = await setUp();
  server.script = (verb) => (verb === command ? reply : undefined);
  const sending = driver
    .connect(settings, reply === 'hang' ? { timeoutMs: 500 } : {})
    .then((session) => session.send(smallFile('a')));
  expect(await failureOf(sending)).toMatchObject({ cause: { code }, isConnectionFault: true });
});

test.each([16, 2])(
  'files take their names in order, behind a large one, with %i connections',
  async (maxConnections) => {
    const { server, settings } = await setUp();
    const named = [];
    Object.assign(server, { maxConnections, onRenamed: (path) => named.push(basename(path)) });
    const files = [fileOnDisk('large', randomBytes(8 * 1024 ** 2)), ...numbered(30)];
    const session = await driver.connect(settings);
    await Promise.all(files.map((file) => session.send(file)));
    expect(named).toEqual(files.map(({ name }) => name));
  },
);

test('a file that is refused holds up none after it', async () => {
  const { server, settings, names } = await setUp();
  server.script = (verb, path) => (verb === 'RNTO' && path.endsWith('/1.edi') ? '553 Name not allowed' : undefined);
  const session = await driver.connect(settings);
  const outcomes = await Promise.allSettled(numbered(3).map((file) => session.send(file)));
  expect(outcomes[1].reason).toMatchObject({ cause: { code: 'rejected' }, isConnectionFault: false });
  expect(await names()).toEqual(['0.edi', '2.edi']);
});

test('a password that changes after the first login costs one more login, and no file', async () => {
  const { server, settings, names } = await setUp();
  const session = await driver.connect(settings);
  server.password = 'changed';
  await Promise.all(numbered(50).map((file) => session.send(file)));
  expect([server.logins, (await names()).length]).toEqual([2, 50]);
});

test('a session that the server closes while idle says so, and does not log in again', async () => {
  const { server, settings } = await setUp();
  const session = await driver.connect(settings);
  for (const connection of server.connections) connection.say('421 Timeout.');
  await expect.poll(() => session.isOpen).toBe(false);
  expect(await failureOf(session.send(smallFile('a')))).toMatchObject({ isConnectionFault: true });
  expect(server.logins).toBe(1);
});

test('spare connections close when the work is done', async () => {
  const { server, settings } = await setUp();
  const session = await driver.connect(settings);
  await Promise.all(numbered(50).map((file) => session.send(file)));
  expect(server.logins).toBeGreaterThan(1);
  await expect.poll(() => server.connections.size, { timeout: 20_000 }).toBe(1);
  expect(session.isOpen).toBe(true);
});

test('a rename that is never answered may have landed', async () => {
  const { server, settings } = await setUp();
  const session = await driver.connect(settings);
  server.onRenamed = () => server.link.fail('reset');
  expect(await failureOf(session.send(smallFile('a')))).toMatchObject({
    mayHaveLanded: true,
    isConnectionFault: false,
  });
});

test('without temporary names, a partner may take the file at once, and a broken try is taken up', async () => {
  const { disk, server, settings } = await setUp();
  server.script = (verb) => (verb === 'RNFR' ? '550 Permission denied' : undefined);
  const direct = { ...settings, temporaryName: false };
  const file = fileOnDisk('a', randomBytes(2 * 1024 ** 2));
  server.link.failAfter('reset', 'up', 1024 ** 2);
  expect(await failureOf((await driver.connect(direct)).send(file))).toMatchObject({ mayHaveLanded: true });
  server.link.heal();
  const session = await driver.connect(direct);
  await session.send({ ...file, mayHaveLanded: true });
  server.onStored = (path) => rmSync(path);
  await session.send(smallFile('taken'));
  expect([...(await disk.delivered())].map(([name, bytes]) => [name, bytes.length])).toEqual([['a', file.size]]);
});

test('our own payload ending early leaves nothing at the partner', async () => {
  const { settings, names } = await setUp();
  const file = fileOnDisk('a', randomBytes(500_000));
  truncateSync(file.content.path, 200_000);
  expect(await failureOf((await driver.connect(settings)).send(file))).not.toBeInstanceOf(TransportError);
  expect(await names()).toEqual([]);
});

test.each([false, true])(
  'a file that is replaced while it is read is not accepted, with MLSD: %s',
  async (hasFacts) => {
    const { disk, settings } = await setUp({ hasFacts });
    await disk.offer('a', randomBytes(1024 ** 2));
    const session = await driver.connect(settings, receiving);
    const reading = async (file) => {
      for await (const _ of session.fetch(file)) utimesSync(join(disk.receiveDirectory, 'a'), 1, 1);
    };
    expect((await failureOf(reading(await listOnly(session)))).cause.code).toBe('source-changed');
  },
);

test('exact times are asked for until the listed minute is over, and then kept', async () => {
  const { disk, server, settings } = await setUp();
  await disk.offer('a', Buffer.from('order'));
  const session = await driver.connect(settings, receiving);
  const asked = async () =>
    (await listAll(session)) && server.commands.filter((line) => line.startsWith('MDTM')).length;
  expect([await asked(), await asked()]).toEqual([1, 2]);
  const now = performance.now.bind(performance);
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now() + 61_000);
  onTestFinished(() => clock.mockRestore());
  expect([await asked(), await asked()]).toEqual([3, 3]);
});

test('a server that has no MDTM, SIZE or PASV still gives its files', async () => {
  const { disk, server, settings } = await setUp();
  server.script = (verb) => (['MDTM', 'SIZE', 'PASV'].includes(verb) ? '502 Not implemented' : undefined);
  await disk.offer('a', Buffer.from('order'));
  const session = await driver.connect(settings, receiving);
  const file = await listOnly(session);
  expect(file).toMatchObject({ modifiedAt: null, precisionMs: 60_000 });
  expect(String(await fetchAll(session, file))).toBe('order');
});

test.each([
  ['hang', 'timeout'],
  ['550 Permission denied', 'permission'],
])('a listing answered with "%s" is the connection fault %s', async (reply, code) => {
  const { server, settings } = await setUp();
  const session = await driver.connect(settings, { ...receiving, timeoutMs: 1000 });
  server.script = (verb) => (verb === 'LIST' ? reply : undefined);
  expect(await failureOf(listAll(session))).toMatchObject({ cause: { code }, isConnectionFault: true });
});
