import { truncateSync, writeFileSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { digests, faultOf } from '@/e2e/conformance/harness';
import { sftpHarness } from '@/e2e/servers/sftp-harness';
import { startSftpServer } from '@/e2e/servers/sftp-server';
import { temporaryName } from '../folder-like/names';

const setUp = () => sftpHarness(startSftpServer());
const theirs = { name: 'a.csv', bytes: Buffer.from('theirs') };
const direct = { settings: { temporaryName: false } };

describe.each([
  { server: 'refuses the rename', overwritesOnRename: false, temporaryName: true },
  { server: 'overwrites silently', overwritesOnRename: true, temporaryName: true },
  { server: 'is written to directly', overwritesOnRename: false, temporaryName: false },
])('a name that exists, on a server that $server', ({ overwritesOnRename, temporaryName }) => {
  test.each(['fail', 'overwrite', 'rename'])('%s', async (ifExists) => {
    const { server, harness } = await setUp();
    server.faults.overwritesOnRename = overwritesOnRename;
    await server.occupy(theirs.name, theirs.bytes);
    const file = await harness.file('a.csv', 'new');
    const sent = harness.send(file, { settings: { ifExists, temporaryName } });
    if (ifExists === 'fail') expect(await faultOf(sent)).toMatchObject({ code: 'name-taken' });
    else await sent;
    const expected = { fail: [theirs], overwrite: [file], rename: [theirs, { ...file, name: 'a (1).csv' }] }[ifExists];
    expect(digests(await server.delivered())).toEqual(digests(expected));
  });
});

test.each(['fail', 'rename'])('a name taken just before the rename is left alone, under %s', async (ifExists) => {
  const { server, harness } = await setUp();
  server.faults.before = (request) =>
    request === 'RENAME' && writeFileSync(join(server.sendDirectory, 'a.csv'), 'theirs');
  const file = await harness.file('a.csv');
  const sent = harness.send(file, { settings: { ifExists } });
  if (ifExists === 'fail') expect(await faultOf(sent)).toMatchObject({ code: 'name-taken' });
  else await sent;
  expect(digests(await server.delivered())).toEqual(
    digests(ifExists === 'fail' ? [theirs] : [theirs, { ...file, name: 'a (1).csv' }]),
  );
});

test('a name taken during a long upload is left alone by a server that would overwrite', async () => {
  const { server, harness } = await setUp();
  server.faults.overwritesOnRename = true;
  server.faults.before = (request) => {
    if (request !== 'CLOSE') return;
    writeFileSync(join(server.sendDirectory, 'a.csv'), 'theirs');
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1100);
  };
  expect(await faultOf(harness.send(await harness.file('a.csv')))).toMatchObject({ code: 'name-taken' });
  expect(digests(await server.delivered())).toEqual(digests([theirs]));
});

test('two files in flight never choose the same free name', async () => {
  const { server, harness } = await setUp();
  server.faults.overwritesOnRename = true;
  await server.occupy(theirs.name, theirs.bytes);
  const files = await Promise.all(['a.csv', 'a (1).csv'].map((name) => harness.file(name)));
  const session = await harness.connect('send', { settings: { ifExists: 'rename' } });
  await Promise.all(files.map((file) => session.send(file)));
  const expected = [theirs, { ...files[0], name: 'a (2).csv' }, files[1]];
  expect(digests(await server.delivered())).toEqual(digests(expected));
});

test('a folder of the same name is never replaced', async () => {
  const { server, harness } = await setUp();
  await mkdir(join(server.sendDirectory, 'a.csv'));
  const sent = harness.send(await harness.file('a.csv'), { settings: { ifExists: 'overwrite' } });
  expect(await faultOf(sent)).toMatchObject({ code: 'name-taken' });
});

test('where renames are forbidden nothing is left or lost, and writing directly works', async () => {
  const { server, harness } = await setUp();
  server.faults.denied = ['RENAME'];
  await server.occupy(theirs.name, theirs.bytes);
  const [same, other] = await Promise.all([harness.file('a.csv'), harness.file('b.csv')]);
  const denied = { code: 'permission', isConnectionFault: false, mayHaveLanded: false };
  expect(await faultOf(harness.send(other))).toMatchObject(denied);
  expect(await faultOf(harness.send(same, { settings: { ifExists: 'overwrite' } }))).toMatchObject(denied);
  expect(digests(await server.delivered())).toEqual(digests([theirs]));
  await harness.send(other, direct);
  expect(digests(await server.delivered())).toEqual(digests([theirs, other]));
});

test.each([true, false])('an account that cannot list or stat delivers (temporary name: %s)', async (temporaryName) => {
  const { server, harness } = await setUp();
  server.faults.denied = ['STAT', 'LSTAT', 'FSTAT', 'OPENDIR'];
  const file = await harness.file('a.csv');
  await harness.send(file, { settings: { temporaryName } });
  expect(digests(await server.delivered())).toEqual(digests([file]));
});

test('a short file is noticed where only an open file can be looked at', async () => {
  const { server, harness } = await setUp();
  server.faults.denied = ['LSTAT'];
  server.faults.before = (request, path) => request === 'FSTAT' && truncateSync(path, 10);
  expect(await faultOf(harness.send(await harness.file('a.csv')))).toMatchObject({ code: 'incomplete' });
  expect(digests(await server.delivered())).toEqual({});
});

test('a file written directly and taken as it closes is delivered', async () => {
  const { server, harness } = await setUp();
  server.faults.takenFiles = new Map();
  const file = await harness.file('a.csv');
  await harness.send(file, direct);
  expect(digests(server.faults.takenFiles)).toEqual(digests([file]));
});

test('a file written directly that fails is removed', async () => {
  const { server, harness } = await setUp();
  server.faults.keepsOnlyPart = true;
  expect(await faultOf(harness.send(await harness.file('a.csv'), direct))).toMatchObject({ code: 'incomplete' });
  expect(digests(await server.delivered())).toEqual({});
});

test('a direct write that broke off is replaced by the next try, and nothing else is', async () => {
  const { server, harness } = await setUp();
  const file = await harness.file('b.csv', 100_000);
  const session = await harness.connect('send', direct);
  server.faults.before = (request) => request === 'WRITE' && session.close();
  expect(await faultOf(session.send(file))).toMatchObject({ mayHaveLanded: true });
  server.faults.before = undefined;
  await server.occupy('b.csv', file.bytes.subarray(0, 50_000));
  await server.occupy(theirs.name, theirs.bytes);
  await harness.send({ ...file, mayHaveLanded: true }, direct);
  const other = { ...(await harness.file('a.csv')), mayHaveLanded: true };
  expect(await faultOf(harness.send(other, direct))).toMatchObject({ code: 'name-taken' });
  expect(digests(await server.delivered())).toEqual(digests([theirs, file]));
});

test('a link lost at the rename may have landed, and the next try finds it and clears up', async () => {
  const { server, harness } = await setUp();
  const file = await harness.file('a.csv');
  const session = await harness.connect('send');
  server.faults.before = (request) => request === 'RENAME' && session.close();
  expect(await faultOf(session.send(file))).toMatchObject({ mayHaveLanded: true, isConnectionFault: false });
  await server.occupy(temporaryName(file.id), file.bytes);
  expect(await harness.send({ ...file, mayHaveLanded: true })).toMatchObject({ wasThere: true });
  expect(digests(await server.delivered())).toEqual(digests([file]));
  expect(server.arrivals).toEqual(['a.csv']);
});

test('a full disk at the partner is named', async () => {
  const { server, harness } = await setUp();
  server.faults.before = (request) => {
    if (request === 'WRITE') throw new Error('No space left on device');
  };
  expect(await faultOf(harness.send(await harness.file('a.csv', 5_000_000)))).toMatchObject({ code: 'partner-full' });
  expect(digests(await server.delivered())).toEqual({});
});

test.each([undefined, 3])(
  'files take their names in order, past a large one and a bad one (open files: %s)',
  async (most) => {
    const { server, harness } = await setUp();
    const files = await Promise.all(
      Array.from({ length: 500 }, (_, n) => harness.file(`${n}.edi`, n % 200 ? 100 : 3_000_000)),
    );
    const [bad] = files.slice(7);
    server.faults.mostOpenFiles = most;
    server.faults.before = (request, path) => {
      if (request === 'OPEN' && path.includes(bad.id)) throw new Error('Not this one');
    };
    const session = await harness.connect('send', { concurrency: 256 });
    const results = await Promise.allSettled(files.map((file) => session.send(file)));
    expect(results.flatMap(({ reason }) => reason?.cause ?? [])).toMatchObject([
      { code: 'rejected', detail: 'Not this one' },
    ]);
    expect(server.arrivals).toEqual(files.filter((file) => file !== bad).map(({ name }) => name));
  },
);
