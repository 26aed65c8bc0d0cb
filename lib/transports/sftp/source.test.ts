import { randomBytes } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { digests, faultOf, listAll } from '@/e2e/conformance/harness';
import { sftpHarness } from '@/e2e/servers/sftp-harness';
import { startSftpServer } from '@/e2e/servers/sftp-server';

async function setUp(...sizes) {
  const { server, harness } = await sftpHarness(startSftpServer());
  const files = sizes.map((size, n) => ({ name: `${n}.bin`, bytes: randomBytes(size) }));
  for (const { name, bytes } of files) await server.offer(name, bytes);
  return { server, harness, files };
}

test('a server that gives less than each read asks for loses nothing', async () => {
  const { server, harness, files } = await setUp(999, 1000, 1001, 32_767, 32_768, 300_000);
  server.faults.mostBytesPerRead = 1000;
  expect(digests(await harness.receive())).toEqual(digests(files));
});

test('an account that can list and read, but not stat, receives', async () => {
  const { server, harness, files } = await setUp(0, 100, 300_000);
  server.faults.denied = ['STAT', 'LSTAT', 'LSTAT'];
  expect(digests(await harness.receive())).toEqual(digests(files));
});

test.each([100, 300_000])('a file of %i bytes that grows after its last read is not taken', async (size) => {
  const { server, harness } = await setUp(size);
  server.faults.before = (request, path) => request === 'LSTAT' && appendFileSync(path, 'more');
  expect(await faultOf(harness.receive())).toMatchObject({ code: 'source-changed', isConnectionFault: false });
});

test('a file that cannot be read is not a connection fault, and a folder is', async () => {
  const { server, harness } = await setUp(100);
  server.faults.denied = ['READ'];
  expect(await faultOf(harness.receive())).toMatchObject({ code: 'permission', isConnectionFault: false });
  server.faults.denied = ['READDIR'];
  expect(await faultOf(harness.receive())).toMatchObject({ code: 'permission', isConnectionFault: true });
});

test('a long listing has each name once', async () => {
  const { harness, files } = await setUp(...Array(2345).fill(0));
  const listed = await listAll(await harness.connect('receive'));
  expect(listed.map(({ name }) => name).sort()).toEqual(files.map(({ name }) => name).sort());
});
