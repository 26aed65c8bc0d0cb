import { basename } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { diskPartner } from '@/e2e/conformance';
import { startFtpServer } from '@/e2e/servers/ftp-server';
import { driverOf, forTest, smallFile } from '@/e2e/servers/transport-kit';
import { ftp } from '@/lib/model/port-types/ftp';
import { transport } from '.';

const { connect } = driverOf(transport, ftp.schema);
const namesOf = (prefix) => Array.from({ length: 24 }, (_, number) => `${prefix}${number}.edi`);

async function setUp(options = {}) {
  const disk = await forTest(diskPartner());
  const server = await forTest(startFtpServer({ root: disk.root, product: '(vsFTPd 3.0.3)', ...options }));
  const session = await connect({ ...server.settings, sendPath: 'in' }, { concurrency: 4 });
  const renamed = [];
  server.onRenamed = (path) => renamed.push(basename(path));
  const sendAll = (names) => Promise.all(names.map((name) => session.send(smallFile(name)).catch((error) => error)));
  await sendAll(namesOf('first'));
  renamed.length = 0;
  return { disk, server, session, renamed, sendAll };
}

async function expectOwnBytes(disk) {
  for (const [name, bytes] of await disk.delivered()) expect(String(bytes)).toBe(name);
}

test('a backlog has its renames pipelined, and its names still come in order', async () => {
  const { disk, server, renamed, sendAll } = await setUp();
  await sendAll(namesOf('a'));
  expect(renamed).toEqual(namesOf('a'));
  expect(server.pipelined.flat().filter((verb) => verb === 'RNTO').length).toBeGreaterThanOrEqual(24);
  await expectOwnBytes(disk);
});

test.each([
  ['is not a known one', { product: 'Microsoft FTP Service' }],
  ['has no TLS', { tls: 'none' }],
])('a server that %s gets one command at a time', async (_, options) => {
  const { server, renamed, sendAll } = await setUp(options);
  await sendAll(namesOf('a'));
  expect(renamed).toEqual(namesOf('a'));
  expect(server.pipelined).toEqual([]);
});

test('a gateway that drops a pipelined command costs no file, and is asked once', async () => {
  const { server, renamed, sendAll } = await setUp({ dropsPipelined: true });
  await expect.poll(() => server.commands, { timeout: 5000 }).toContain('QUIT');
  await sendAll(namesOf('a'));
  expect(renamed).toEqual(namesOf('a'));
  expect(server.pipelined).toEqual([['TYPE', 'PWD']]);
});

test('a taken name and a refused one fail alone, and leave no temporary file', async () => {
  const { disk, server, renamed, sendAll } = await setUp();
  await disk.occupy('a3.edi', Buffer.from('a3.edi'));
  server.script = (verb, path) => (verb === 'RNTO' && path.endsWith('/a7.edi') ? '553 Not allowed.' : undefined);
  const results = await sendAll(namesOf('a'));
  expect(results[3].cause.code).toBe('name-taken');
  expect(results[7]).toMatchObject({ cause: { detail: '553 Not allowed.' }, mayHaveLanded: false });
  expect(renamed).toEqual(namesOf('a').filter((name) => !/^a[37]\./.test(name)));
  await expectOwnBytes(disk);
});

test('an RNTO that is accepted after a refused RNFR is no delivery, and ends the session', async () => {
  const { server, session, sendAll } = await setUp();
  server.script = (verb) => ({ RNFR: '550 Not there.', RNTO: '250 Renamed.' })[verb];
  expect(await sendAll(['a.edi'])).toMatchObject([{ cause: { code: 'protocol' }, mayHaveLanded: true }]);
  expect(session.isOpen).toBe(false);
});

test('renames that lose their connection may have landed, and no file is reported that has not', async () => {
  const { disk, server, sendAll } = await setUp();
  server.script = (verb, path) => {
    if (verb === 'RNTO' && path.endsWith('/a9.edi')) for (const connection of server.connections) connection.destroy();
  };
  const results = await sendAll(namesOf('a'));
  expect(results[9]).toMatchObject({
    cause: { code: 'connection-lost' },
    mayHaveLanded: true,
    isConnectionFault: true,
  });
  const delivered = await disk.delivered();
  for (const [index, name] of namesOf('a').entries()) {
    if (!(results[index] instanceof Error)) expect(String(delivered.get(name))).toBe(name);
    else if (!results[index].mayHaveLanded) expect(delivered.has(name)).toBe(false);
  }
});

test('names keep their order while the shared connection changes', async () => {
  const { disk, server, renamed, sendAll } = await setUp();
  const now = performance.now.bind(performance);
  let skippedMs = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now() + skippedMs);
  onTestFinished(() => clock.mockRestore());
  server.script = (verb, path) => {
    if (verb === 'RNTO' && /[05]\.edi$/.test(path)) skippedMs += 6000;
  };
  await sendAll(namesOf('a'));
  expect(renamed).toEqual(namesOf('a'));
  await expectOwnBytes(disk);
});
