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
  ['its first read', 1, 0],
  ['each read', Infinity, 1],
])('an unclaimed file that is called absent for a moment after %s comes once', async (_, faultyReads, left) => {
  const { server, port, receivedTexts, notRemoved } = await setUp();
  await server.offer('stock.csv', Buffer.from('only'));
  let [opens, falseLooks] = [0, 0];
  function before(request) {
    if (request === 'OPEN' && ++opens <= faultyReads) falseLooks = 2;
    if (request === 'LSTAT' && falseLooks-- > 0) throw noSuchFile();
  }
  Object.assign(server.faults, { denied: ['RENAME'], before });
  for (const _ of [1, 2, 3]) await port.receive();
  expect(await receivedTexts()).toEqual(['only']);
  expect((await server.atSource()).size).toBe(left);
  expect(await notRemoved()).toHaveLength(left);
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
