import { utimesSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { deleting } from '@/e2e/conformance/cases';
import { sftpHarness } from '@/e2e/servers/sftp-harness';
import { startSftpServer } from '@/e2e/servers/sftp-server';

const noSuchFile = () => Object.assign(new Error(), { code: 'ENOENT' });

async function setUp(automation = {}) {
  const { server, harness } = await sftpHarness(startSftpServer());
  const port = await harness.port(deleting.settings, automation);
  // It connects now, so that a test's steps fit into one second.
  await port.receive();
  const receivedTexts = async () => (await port.received()).map(({ bytes }) => String(bytes));
  return { server, port, receivedTexts };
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
  const { server, port, receivedTexts } = await setUp();
  await server.offer('stock.csv', Buffer.from('only'));
  server.faults.before = (request) => {
    if (request === 'LSTAT' || request === refused) throw noSuchFile();
  };
  for (const _ of [1, 2, 3]) await port.receive();
  expect(await receivedTexts()).toEqual(['only']);
  expect((await server.atSource()).size).toBe(left);
  expect((await port.log()).filter(({ code }) => code === 'source-not-removed')).toHaveLength(left);
});

test('a server that answers "no such file" to each look has nothing overwritten by a move', async () => {
  const { server, harness } = await sftpHarness(startSftpServer());
  const port = await harness.port({ afterReceive: 'move', movePath: server.settings.sendPath });
  await server.occupy('stock.csv', Buffer.from('old'));
  await server.offer('stock.csv', Buffer.from('new'));
  server.faults.overwritesOnRename = true;
  server.faults.before = (request) => {
    if (request === 'LSTAT') throw noSuchFile();
  };
  await port.receive();
  expect([...(await server.delivered()).values()].map(String).sort()).toEqual(['new', 'old']);
});
