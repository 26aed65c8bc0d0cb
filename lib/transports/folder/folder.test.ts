import { execFileSync } from 'node:child_process';
import { watch } from 'node:fs';
import { link, mkdir, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { diskPartner } from '@/e2e/conformance';
import { digests, faultOf, fetchAll, Harness, listAll, listOnly } from '@/e2e/conformance/harness';
import { direct, pooled } from '@/lib/disk/system-calls';
import { folder } from '@/lib/model/port-types/folder';
import { temporaryName } from '../folder-like/names';
import { transport } from '.';

async function setUp() {
  const disk = await diskPartner();
  onTestFinished(disk.stop);
  const settings = { sendPath: disk.sendDirectory, receivePath: disk.receiveDirectory };
  return { disk, harness: await Harness.create({ transport, schema: folder.schema }, settings) };
}

/** As FAT and many shares do. */
function refuseHardLinks() {
  for (const calls of [direct, pooled]) {
    const spy = vi.spyOn(calls, 'link').mockImplementation(() => {
      throw Object.assign(new Error('operation not permitted'), { code: 'EPERM' });
    });
    onTestFinished(() => spy.mockRestore());
  }
}

describe.each([true, false])('ports that race for one name (hard links: %s)', (hasLinks) => {
  test.each(['fail', 'rename'])('overwrite nothing under %s', async (ifExists) => {
    const { disk, harness } = await setUp();
    if (!hasLinks) refuseHardLinks();
    const files = await Promise.all(Array.from({ length: 12 }, () => harness.file('a.csv')));
    const results = await Promise.allSettled(files.map((file) => harness.send(file, { settings: { ifExists } })));
    const sent = results.flatMap(({ value }, n) => (value ? { ...files[n], name: basename(value.location) } : []));
    expect(sent).toHaveLength(ifExists === 'fail' ? 1 : 12);
    expect(digests(await disk.delivered())).toEqual(digests(sent));
    expect((await disk.delivered()).size).toBe(sent.length);
  });
});

test.skipIf(process.platform !== 'linux')('files take their names in order, past a large one', async () => {
  const { disk, harness } = await setUp();
  const files = await Promise.all(
    Array.from({ length: 100 }, (_, n) => harness.file(`${n}.edi`, n ? 100 : 20_000_000)),
  );
  const arrivals = new Set();
  const watcher = watch(disk.sendDirectory, (_, name) => name.endsWith('.edi') && arrivals.add(name));
  onTestFinished(() => watcher.close());
  const session = await harness.connect('send');
  await Promise.all(files.map((file) => session.send(file)));
  await expect.poll(() => [...arrivals]).toEqual(files.map(({ name }) => name));
});

test('nothing is written through a link, under the final name or the temporary one', async () => {
  const { disk, harness } = await setUp();
  const outside = join(disk.root, 'outside');
  await writeFile(outside, 'kept');
  const [a, b] = await Promise.all([harness.file('a.csv'), harness.file('b.csv')]);
  await symlink(outside, join(disk.sendDirectory, 'a.csv'));
  await symlink(outside, join(disk.sendDirectory, temporaryName(a.id)));
  await link(outside, join(disk.sendDirectory, temporaryName(b.id)));
  expect(await faultOf(harness.send(a))).toMatchObject({ code: 'name-taken' });
  for (const file of [a, b]) await harness.send(file, { settings: { ifExists: 'overwrite' } });
  expect(await readFile(outside, 'utf8')).toBe('kept');
  expect(digests(await disk.delivered())).toEqual(digests([a, b]));
});

test.each(['link', 'pipe', 'folder'])(
  'a listed file that has become a %s is neither read nor removed',
  async (kind) => {
    const { disk, harness } = await setUp();
    await disk.offer('a.edi', Buffer.from('order'));
    const session = await harness.connect('receive', { settings: { afterReceive: 'delete' } });
    const file = await listOnly(session);
    const path = join(disk.receiveDirectory, 'a.edi');
    await link(path, join(disk.root, 'outside'));
    await rm(path);
    await {
      link: () => symlink('../outside', path),
      pipe: () => execFileSync('mkfifo', [path]),
      folder: () => mkdir(path),
    }[kind]();
    expect(await faultOf(fetchAll(session, file))).toMatchObject({ code: 'source-changed' });
    await session.removal.leave(file);
    await rm(path, { recursive: true });
  },
);

describe('the data directory', () => {
  const forbidden = { code: 'path-forbidden', isConnectionFault: true };

  test('is refused at a save and in use, by any path or link', async () => {
    const { disk, harness } = await setUp();
    const data = harness.dataDirectory;
    await mkdir(join(data, 'payloads'));
    await symlink(join(data, 'payloads'), join(disk.root, 'link'));
    await symlink(join(data, 'later'), join(disk.root, 'dangling'));
    const existing = [
      data,
      `${data}/payloads/`,
      `${disk.root}/../${basename(data)}`,
      `${disk.root}/link`,
      `${disk.root}/link/..`,
    ];
    for (const path of [...existing, `${data}/not/yet`, `${disk.root}/link/new`, `${disk.root}/dangling`]) {
      const settings = { sendPath: path, receivePath: path };
      const problems = await transport.checkSettings(harness.settings({ settings }), harness.options('send'));
      expect(problems, path).toEqual({ sendPath: { code: 'path-forbidden' }, receivePath: { code: 'path-forbidden' } });
      if (existing.includes(path)) expect(await faultOf(harness.receive({ settings })), path).toMatchObject(forbidden);
    }
  });

  test('does not cover a neighbour whose name begins the same', async () => {
    const { harness } = await setUp();
    const settings = harness.settings({ settings: { sendPath: `${harness.dataDirectory}-partners` } });
    expect(await transport.checkSettings(settings, harness.options('send'))).toEqual({});
  });

  test('is refused when a folder becomes a link to it during a session', async () => {
    const { disk, harness } = await setUp();
    const [sender, receiver] = await Promise.all([harness.connect('send'), harness.connect('receive')]);
    await disk.removeFolders();
    for (const path of [disk.sendDirectory, disk.receiveDirectory]) await symlink(harness.dataDirectory, path);
    expect(await faultOf(sender.send(await harness.file('a.csv')))).toMatchObject(forbidden);
    expect(await faultOf(listAll(receiver))).toMatchObject(forbidden);
  });
});
