import { randomBytes } from 'node:crypto';
import { mkdir, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { diskPartner } from '@/e2e/conformance';
import { faultOf, fetchAll, listAll, listOnly } from '@/e2e/conformance/harness';
import { freePort } from '@/e2e/servers/free-port';
import { startFtpServer } from '@/e2e/servers/ftp-server';
import { driverOf, forTest, smallFile } from '@/e2e/servers/transport-kit';
import { ftp } from '@/lib/model/port-types/ftp';
import { transport } from '.';

const driver = driverOf(transport, ftp.schema);
const order = Buffer.from('order');

async function setUp(options = {}) {
  const disk = await forTest(diskPartner());
  const server = await forTest(startFtpServer({ root: disk.root, tls: 'none', ...options }));
  const settings = { ...server.settings, sendPath: 'in', receivePath: 'out' };
  return {
    disk,
    server,
    settings,
    sender: (options = {}) => driver.connect(settings, options),
    source: (options = {}, more = {}) => driver.connect({ ...settings, ...more }, { direction: 'receive', ...options }),
    answer(replies) {
      server.script = (verb) => replies[verb];
    },
    verbs: () => server.commands.splice(0).map((line) => line.split(' ')[0]),
  };
}

async function listed(source) {
  const leftOut = [];
  const files = await listAll(source, (entry) => leftOut.push(entry));
  return { names: files.map(({ name }) => name), leftOut };
}

test('a file takes only the commands that its checks need', async () => {
  const { disk, sender, source, verbs } = await setUp({ hasFacts: true });
  const sending = await sender();
  await sending.send(smallFile('first'));
  verbs();
  await sending.send(smallFile('a'));
  expect(verbs()).toEqual(['PASV', 'STOR', 'SIZE', 'SIZE', 'RNFR', 'RNTO']);

  await disk.offer('a', order);
  const receiving = await source({}, { afterReceive: 'delete' });
  const file = await listOnly(receiving);
  verbs();
  await fetchAll(receiving, file);
  // A session asks once whether it may delete.
  expect(verbs()).toEqual(['DELE', 'RNFR', 'RNTO', 'PASV', 'RETR', 'MLST']);
});

describe('a server that refuses to tell', () => {
  test.each(['550 Permission denied.', '550 No such file or directory', '550 Failed.', '450 Try later', '502 No'])(
    'has no file overwritten when SIZE and MDTM get "%s"',
    async (reply) => {
      const { disk, sender, answer } = await setUp();
      answer({ SIZE: reply, MDTM: reply });
      await disk.occupy('a', order);
      const session = await sender();
      expect(await faultOf(session.send(smallFile('a')))).toMatchObject({ code: 'name-taken' });
      expect((await session.send(smallFile('b'))).unchecked).toBeUndefined();
      expect((await disk.delivered()).get('a')).toEqual(order);
    },
  );

  test('gets the file, whose record says what was not checked, when it refuses listings too', async () => {
    const { sender, answer } = await setUp();
    answer({ SIZE: '550 Failed.', MDTM: '550 Failed.', LIST: '550 Failed.' });
    expect((await (await sender()).send(smallFile('a'))).unchecked).toEqual(['name', 'size']);
  });
});

describe('listings', () => {
  test.each([['size'], ['modifiedAt'], ['type'], ['size', 'modifiedAt', 'type']])(
    'a file is received, and a folder is not, when MLSD leaves out %s',
    async (...facts) => {
      const { disk, server, source } = await setUp({ hasFacts: true });
      server.states = (truth) => ({ ...truth, ...Object.fromEntries(facts.map((fact) => [fact, null])) });
      await disk.offer('a', order);
      await mkdir(join(disk.receiveDirectory, 'folder'));
      const session = await source({}, { afterReceive: 'delete' });
      const file = await listOnly(session);
      expect(await fetchAll(session, file)).toEqual(order);
      await session.removal.remove(file);
      expect(await readdir(disk.receiveDirectory)).toEqual(['folder']);
    },
  );

  test.each(['550 No such file or directory', '450 No files found'])('"%s" is an empty folder', async (reply) => {
    const { source, answer, settings } = await setUp({ hasFacts: true });
    answer({ MLSD: reply, LIST: reply });
    expect(await listed(await source())).toEqual({ names: [], leftOut: [] });
    expect((await driver.test(settings)).cause).toBeUndefined();
  });

  test.each([
    [{ MLSD: '550 No such file or directory' }, '*'],
    [{ MLSD: '500 Unknown' }, '.*, *'],
  ])('LIST is used when the server answers %j', async (replies, fileMask) => {
    const { disk, server, source } = await setUp({ hasFacts: true });
    server.script = (verb, argument) => (argument === '-a' ? '550 -a: No such file or directory' : replies[verb]);
    await disk.offer('a', order);
    const session = await source({}, { fileMask });
    expect(await fetchAll(session, await listOnly(session))).toEqual(order);
  });

  test('a cut, and a line that cannot be read, are told', async () => {
    const { disk, server, source } = await setUp();
    await disk.offer('a', order);
    server.lists = (lines) => ['total 4', ...lines, '?? b'];
    server.onTransfer = () => '226-Options: -l\r\n226 Output truncated to 2 matches';
    expect(await listed(await source())).toEqual({
      names: ['a'],
      leftOut: [
        { name: '?? b', reason: 'listing-unreadable' },
        { name: '226 Output truncated to 2 matches', reason: 'listing-cut' },
      ],
    });
  });

  test('an AS/400 gives its files, and a format that is not known is named as the cause', async () => {
    const { disk, server, source, settings } = await setUp();
    await disk.offer('a.edi', order);
    server.lists = () => ['ACME              5 03/03/26 10:15:00 *STMF      a.edi'];
    const session = await source();
    expect(await fetchAll(session, await listOnly(session))).toEqual(order);
    server.lists = () => ['A.EDI;1  2/3  3-MAR-2026 10:15 [ACME] (RWED,RWED,,)'];
    expect(await faultOf(listAll(session))).toMatchObject({ reason: 'listing-format', isConnectionFault: true });
    expect((await driver.test(settings)).cause).toMatchObject({ reason: 'listing-format' });
  });
});

describe('data connections', () => {
  async function withDeadPassivePort(replies) {
    const rig = await setUp();
    const tcpPort = await freePort();
    rig.answer({ PASV: `227 (127,0,0,1,${tcpPort >> 8},${tcpPort % 256})`, ...replies });
    return rig;
  }

  test('a refusal that comes after the data port has closed is the cause', async () => {
    const { server, sender } = await withDeadPassivePort({ STOR: 'hang' });
    const session = await sender();
    const fault = faultOf(session.send(smallFile('a')));
    await expect.poll(() => server.commands.at(-1)).toMatch(/^STOR/);
    await setTimeout(50);
    for (const connection of server.connections) connection.say('552 Quota exceeded');
    expect(await fault).toMatchObject({ code: 'partner-full', detail: '552 Quota exceeded', isConnectionFault: false });
    expect(session.isOpen).toBe(true);
  });

  test('a blocked data port is named as the cause', async () => {
    const { sender, settings } = await withDeadPassivePort({ STOR: 'hang' });
    const blocked = { reason: 'data-connection', isConnectionFault: true };
    expect(await faultOf((await sender({ timeoutMs: 1000 })).send(smallFile('a')))).toMatchObject(blocked);
    expect((await driver.test({ ...settings, receivePath: '' })).cause).toMatchObject({ reason: 'data-connection' });
  });

  test.each(['550 Permission denied.', '451 Try again', '425 No', '553 No'])(
    'every file goes and comes when the third transfer at once gets "%s"',
    async (limitReply) => {
      const { disk, server, sender, source } = await setUp();
      Object.assign(server, { maxTransfers: 2, limitReply, onTransfer: () => setTimeout(2) });
      const names = Array.from({ length: 40 }, (_, number) => `${number}.edi`);
      const sending = await sender();
      await Promise.all(names.map((name) => sending.send(smallFile(name))));
      expect((await disk.delivered()).size).toBe(40);
      const receiving = await source({}, { receivePath: 'in' });
      const fetched = await Promise.all((await listAll(receiving)).map((file) => fetchAll(receiving, file)));
      expect(fetched.map(String).sort()).toEqual(names.sort());
    },
  );

  test('a second reply to a refused transfer is not taken for the next command’s', async () => {
    const { server, sender } = await setUp();
    const session = await sender();
    server.script = (verb) => {
      if (verb === 'STOR') return '451 No';
      // The second reply comes only when the next command has left.
      if (server.commands.at(-2)?.startsWith('STOR')) for (const one of server.connections) one.say('550 Really not');
    };
    expect(await faultOf(session.send(smallFile('a')))).toMatchObject({ detail: '451 No' });
    server.script = undefined;
    expect(await session.send(smallFile('b'))).toMatchObject({ location: '/in/b' });
  });

  test('a limit that another program has used up is waited for', async () => {
    const { server, sender } = await setUp();
    let refusals = 0;
    server.script = (verb) => (verb === 'STOR' && refusals++ < 2 ? '451 Too many transfers' : undefined);
    expect(await (await sender()).send(smallFile('a'))).toMatchObject({ location: '/in/a' });
  });
});

describe.each([
  ['resets', (connection) => connection.dropControl()],
  ['has the server close', (connection) => connection.say('421 Idle for too long')],
  ['silences', () => {}],
])('a firewall that %s the idle control connection', (_, drop) => {
  const bytes = randomBytes(200_000);
  const dropping = (idleMs) => async (connection) => {
    await setTimeout(50);
    drop(connection);
    await setTimeout(idleMs);
    return 'hang';
  };

  test('costs no download', async () => {
    const { disk, server, source } = await setUp({ tls: 'explicit' });
    await disk.offer('a', bytes);
    const session = await source({ timeoutMs: 1500 }, { afterReceive: 'delete' });
    const file = await listOnly(session);
    server.onTransfer = dropping(50);
    expect((await fetchAll(session, file)).equals(bytes)).toBe(true);
    await session.removal.remove(file);
    expect(await readdir(disk.receiveDirectory)).toEqual([]);
  });

  test('does not make a download that ends early pass for whole', async () => {
    const { disk, server, source } = await setUp();
    await disk.offer('a', bytes);
    server.states = (truth) => ({ ...truth, size: truth.size + 1 });
    const session = await source({ timeoutMs: 1000 });
    const file = await listOnly(session);
    server.onTransfer = dropping(50);
    expect((await faultOf(fetchAll(session, file))).code).toMatch(/connection-lost|timeout/);
  });

  test('costs no upload', async () => {
    const { disk, server, sender } = await setUp();
    server.onTransfer = dropping(1100);
    await (await sender({ timeoutMs: 2000 })).send(smallFile('a', bytes));
    expect([...(await disk.delivered())].map(([name, stored]) => [name, stored.equals(bytes)])).toEqual([['a', true]]);
  });
});

test('a server that does not announce UTF-8 gets a hint, and a name beyond ASCII a note', async () => {
  const { settings, sender, answer } = await setUp();
  const outcome = async (name) => {
    const hints = [];
    const options = { timeoutMs: 20_000, signal: new AbortController().signal, onStage() {} };
    await transport.test(ftp.schema.parse(settings), { ...options, onHint: (hint) => hints.push(hint) });
    return [hints, (await (await sender()).send(smallFile(name))).unchecked];
  };
  answer({ OPTS: '500 Unknown command' });
  expect(await outcome('发票.csv')).toEqual([['no-utf8'], ['encoding']]);
  expect(await outcome('plain.csv')).toEqual([['no-utf8'], undefined]);
  answer({ OPTS: '500 Unknown command', FEAT: '211-Features:\r\n UTF8\r\n211 End' });
  expect(await outcome('订单.csv')).toEqual([[], undefined]);
});
