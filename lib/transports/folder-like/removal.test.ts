import { mkdirSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { deleting } from '@/e2e/conformance/cases';
import { sftpHarness } from '@/e2e/servers/sftp-harness';
import { startSftpServer } from '@/e2e/servers/sftp-server';

const noSuchFile = () => Object.assign(new Error(), { code: 'ENOENT' });

async function setUp(automation = {}, settings = deleting.settings) {
  const { server, harness } = await sftpHarness(startSftpServer());
  const port = await harness.port(settings, automation);
  // It connects now, so that a test's steps fit into one second.
  await port.receive();
  const receivedTexts = async () => (await port.received()).map(({ bytes }) => String(bytes));
  const notRemoved = async () => (await port.log()).filter(({ code }) => code === 'source-not-removed');
  return { server, port, receivedTexts, notRemoved };
}

test.each([
  ['is away for a moment at both tries to claim it', 2],
  ['may not be renamed', Infinity],
])('a file that %s is not taken for the next version of its size and second', async (_, refusals) => {
  const { server, port, receivedTexts } = await setUp();
  await setTimeout(1020 - (Date.now() % 1000));
  await server.offer('stock.csv', Buffer.from('old'));
  let [renames, isReplaced] = [0, false];
  server.faults.before = (request) => {
    if (request === 'RENAME' && ++renames <= refusals) throw noSuchFile();
    if (request !== 'LSTAT' || isReplaced) return;
    isReplaced = true;
    server.offer('stock.csv', Buffer.from('new'));
  };
  for (const _ of [1, 2]) await port.receive();
  expect(await receivedTexts()).toEqual(refusals === 2 ? ['old', 'new'] : ['new']);
  expect((await server.atSource()).size).toBe(0);
});

test('what follows a mailbox’s unclaimed file is not deleted, even with the same size and date', async () => {
  const { server, port, receivedTexts } = await setUp();
  const path = join(server.receiveDirectory, 'stock.csv');
  function publish(text) {
    writeFileSync(path, text);
    utimesSync(path, 1e9, 1e9);
  }
  publish('old');
  let looks = 0;
  Object.assign(server.faults, {
    denied: ['RENAME'],
    removesOnOpen: true,
    // Two looks follow a read, and both find nothing.
    before: (request) => request === 'LSTAT' && ++looks === 2 && queueMicrotask(() => publish('new')),
  });
  for (const _ of [1, 2]) await port.receive();
  expect(await receivedTexts()).toEqual(['old', 'new']);
});

test('after a file that may not be deleted, claims go on once another could be', async () => {
  const { server, port } = await setUp({ concurrency: 1 });
  for (const name of ['a.csv', 'b.csv', 'c.csv']) await server.offer(name, Buffer.from(name));
  const removed = [];
  server.faults.before = (request, path) => {
    if (request !== 'REMOVE') return;
    if (basename(path).startsWith('a.csv')) throw new Error('Locked');
    removed.push(basename(path));
  };
  await port.receive();
  expect(removed).toEqual(['b.csv', expect.stringMatching(/^c\.csv\.bw\w{7}\.part$/)]);
});

test.each([
  ['RENAME', 0],
  ['REMOVE', 1],
])('a server that answers "no such file" to each look and to %s gives its file once', async (refused, left) => {
  const { server, port, receivedTexts, notRemoved } = await setUp();
  await server.offer('stock.csv', Buffer.from('only'));
  server.faults.before = (request) => {
    if (request === 'LSTAT' || request === refused) throw noSuchFile();
  };
  for (const _ of [1, 2, 3]) await port.receive();
  expect(await receivedTexts()).toEqual(['only']);
  expect((await server.atSource()).size).toBe(left);
  expect(await notRemoved()).toHaveLength(left);
});

test.each([
  ['a claimed file', []],
  ['an unclaimed file', ['RENAME']],
])('%s that ends early is not deleted from a server that calls it absent', async (_, denied) => {
  const { server, port, receivedTexts, notRemoved } = await setUp();
  await server.offer('stock.csv', Buffer.from('0123456789'));
  let reads = 0;
  function before(request) {
    if (request === 'LSTAT') throw noSuchFile();
    if (request === 'OPEN') reads = 0;
    if (request === 'READ' && ++reads > 1) throw Object.assign(new Error('End of file'), { status: 1 });
  }
  Object.assign(server.faults, { denied, mostBytesPerRead: 4, before });
  for (const _ of [1, 2, 3]) await port.receive();
  expect(await receivedTexts()).toEqual(['0123']);
  expect([...(await server.atSource()).values()].map(String)).toEqual(['0123456789']);
  expect(await notRemoved()).toHaveLength(1);
});

test.each([
  [2, 'its first read', 1, 0],
  [3, 'its first read', 1, 0],
  [2, 'each read', Infinity, 1],
  [3, 'each read', Infinity, 1],
])('an unclaimed file that is called absent %i times after %s comes once', async (times, _, faultyReads, left) => {
  const { server, port, receivedTexts, notRemoved } = await setUp();
  await server.offer('stock.csv', Buffer.from('only'));
  let [opens, falseLooks] = [0, 0];
  function before(request) {
    if (request === 'OPEN' && ++opens <= faultyReads) falseLooks = times;
    if (request === 'LSTAT' && falseLooks-- > 0) throw noSuchFile();
  }
  Object.assign(server.faults, { denied: ['RENAME'], before });
  for (const _ of [1, 2, 3]) await port.receive();
  expect(await receivedTexts()).toEqual(['only']);
  expect((await server.atSource()).size).toBe(left);
  expect(await notRemoved()).toHaveLength(left);
});

test('a claimed file that is called absent three times after each read is moved, and comes once', async () => {
  const { server, port, receivedTexts } = await setUp({}, { afterReceive: 'move', movePath: '/archive' });
  mkdirSync(join(server.root, 'archive'));
  await server.offer('stock.csv', Buffer.from('only'));
  let falseLooks = 0;
  server.faults.before = (request) => {
    if (request === 'OPEN') falseLooks = 3;
    if (request === 'LSTAT' && falseLooks-- > 0) throw noSuchFile();
  };
  for (const _ of [1, 2, 3]) await port.receive();
  expect(await receivedTexts()).toEqual(['only']);
  expect(readdirSync(join(server.root, 'archive'))).toEqual(['stock.csv']);
});

test('a file that must be read again keeps its trigger until then', async () => {
  const { server, port, receivedTexts } = await setUp({}, { ...deleting.settings, receiveTrigger: '{name}.done' });
  await server.offer('stock.csv', Buffer.from('0123456789'));
  await server.offer('stock.csv.done', Buffer.alloc(0));
  let [opens, reads, falseLooks] = [0, 0, 0];
  function before(request) {
    if (request === 'OPEN' && ++opens === 1) falseLooks = 2;
    if (request === 'LSTAT' && falseLooks-- > 0) throw noSuchFile();
    if (request === 'READ' && opens === 1 && ++reads > 1) throw Object.assign(new Error('End of file'), { status: 1 });
  }
  Object.assign(server.faults, { denied: ['RENAME'], mostBytesPerRead: 4, before });
  for (const _ of [1, 2, 3]) await port.receive();
  expect(await receivedTexts()).toEqual(['0123', '0123456789']);
  expect((await server.atSource()).size).toBe(0);
});

test('a file that has really gone does not vouch for the server’s "no such file" in the same poll', async () => {
  const { server, port, receivedTexts } = await setUp({ concurrency: 1 });
  function before(request, path) {
    if (request === 'CLOSE' && basename(path) === 'gone.csv') rmSync(path);
    if (request === 'LSTAT') throw noSuchFile();
  }
  Object.assign(server.faults, { denied: ['RENAME'], before });
  for (const name of ['gone.csv', 'stays.csv']) await server.offer(name, Buffer.from(name));
  for (const _ of [1, 2]) await port.receive();
  expect(await receivedTexts()).toEqual(['gone.csv', 'stays.csv']);
  expect((await server.atSource()).size).toBe(0);
});

test('a mailbox that removes each file as it is opened is listed a few times, and not once for each file', async () => {
  const { server, port, receivedTexts } = await setUp({ concurrency: 4 });
  for (let number = 0; number < 200; number++) await server.offer(`${number}.csv`, Buffer.from(`${number}`));
  let listings = 0;
  const before = (request) => request === 'OPENDIR' && listings++;
  Object.assign(server.faults, { denied: ['RENAME'], removesOnOpen: true, before });
  await port.receive();
  expect(await receivedTexts()).toHaveLength(200);
  expect(listings).toBeLessThan(20);
});

test.each([
  ['was there before', true],
  ['it has moved itself', false],
])('a move does not overwrite a file that %s where only the archive’s looks are wrong', async (_, wasThere) => {
  const { server, port } = await setUp({}, { afterReceive: 'move', movePath: '/archive' });
  const archive = join(server.root, 'archive');
  mkdirSync(archive);
  server.faults.overwritesOnRename = true;
  server.faults.before = (request, path) => {
    if (request === 'LSTAT' && path.includes('/archive/')) throw noSuchFile();
  };
  if (wasThere) writeFileSync(join(archive, 'stock.csv'), 'old');
  for (const text of wasThere ? ['newer'] : ['old', 'newer']) {
    await server.offer('stock.csv', Buffer.from(text));
    await port.receive();
  }
  const archived = readdirSync(archive).map((name) => [name, readFileSync(join(archive, name), 'utf8')]);
  expect(Object.fromEntries(archived)).toEqual({ 'stock.csv': 'old', 'stock (1).csv': 'newer' });
});

test('a file that has really gone does not vouch for the server’s "no such file" in later polls', async () => {
  const { server, port, receivedTexts } = await setUp();
  function before(request, path) {
    if (request === 'CLOSE' && basename(path) === 'gone.csv') rmSync(path);
    if (request === 'LSTAT') throw noSuchFile();
  }
  Object.assign(server.faults, { denied: ['RENAME'], before });
  for (const name of ['gone.csv', 'stays.csv']) {
    await server.offer(name, Buffer.from(name));
    for (const _ of [1, 2]) await port.receive();
  }
  expect(await receivedTexts()).toEqual(['gone.csv', 'stays.csv']);
  expect((await server.atSource()).size).toBe(0);
});

test.each([
  ['a file', ['stock.csv'], {}, false],
  ['a trigger', ['stock.csv', 'stock.csv.done'], { receiveTrigger: '{name}.done' }, false],
  ['a file in a folder that was missing at first', ['stock.csv'], {}, true],
])('a move does not overwrite %s where each look is answered "no such file"', async (_, names, settings, isLate) => {
  const { server, port } = await setUp({}, { afterReceive: 'move', movePath: '/archive', ...settings });
  server.faults.overwritesOnRename = true;
  server.faults.before = (request) => {
    if (request === 'LSTAT') throw noSuchFile();
  };
  if (isLate) {
    await server.offer('first.csv', Buffer.from('first'));
    await port.receive();
  }
  const archive = join(server.root, 'archive');
  mkdirSync(archive);
  for (const name of names) {
    writeFileSync(join(archive, name), `old ${name}`);
    await server.offer(name, Buffer.from(`new ${name}`));
  }
  await port.receive();
  const archived = readdirSync(archive).map((name) => readFileSync(join(archive, name), 'utf8'));
  expect(archived).toEqual(expect.arrayContaining(names.flatMap((name) => [`old ${name}`, `new ${name}`])));
});
