import { randomBytes } from 'node:crypto';
import { mkdir, readdir, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect } from 'vitest';
import { type Case, deleting, mib, oddNames } from './cases';
import { digests, faultOf, fetchAll, listAll, listOnly } from './harness';

export function receiving(it: Case): void {
  it('receives small and large files byte for byte', [], async (harness, partner) => {
    for (const size of [1, 32 * 1024, 9 * mib + 7]) {
      const bytes = randomBytes(size);
      await partner.offer('a.bin', bytes);
      expect([...(await harness.receive()).values()].map((received) => received.equals(bytes))).toEqual([true]);
    }
  });
}

export function receivingFromFolders(it: Case): void {
  const bytes = Buffer.from('order 1');

  it('receives empty files and odd names', [], async (harness, partner) => {
    const files = [
      ...oddNames.map((name) => ({ name, bytes: randomBytes(50) })),
      { name: 'empty', bytes: Buffer.alloc(0) },
    ];
    for (const file of files) await partner.offer(file.name, file.bytes);
    expect(digests(await harness.receive())).toEqual(digests(files));
  });

  it('lists what matches the masks, and no unfinished file', [], async (harness, partner) => {
    for (const name of ['a.edi', 'B.EDI', 'c.xml', 'd.txt', 'x.filepart', 'x.part', 'x.TMP'])
      await partner.offer(name, bytes);
    const names = async (fileMask: string): Promise<string[]> =>
      (await listAll(await harness.connect('receive', { settings: { fileMask } }))).map(({ name }) => name).sort();
    expect(await names('*.edi, *.xml')).toEqual(['B.EDI', 'a.edi', 'c.xml']);
    expect(await names('*')).toEqual(['B.EDI', 'a.edi', 'c.xml', 'd.txt']);
  });

  it('leaves out links, subfolders and broken names, and says why', ['receiveDirectory'], async (harness, partner) => {
    const at = (name: string): string => join(partner.receiveDirectory, name);
    const outside = join(harness.dataDirectory, 'secret');
    await Promise.all([writeFile(outside, 'secret'), mkdir(at('folder')), symlink(outside, at('link'))]);
    for (const name of ['folder/inner.txt', 'line\nbreak', 'up\\..\\a.txt']) await writeFile(at(name), bytes);
    // macOS does not allow such a name.
    if (process.platform === 'linux') await writeFile(Buffer.concat([Buffer.from(at('M')), Buffer.of(0xfc)]), bytes);
    await partner.offer('good.txt', bytes);
    await partner.offer('a.filepart', bytes);
    expect(digests(await harness.receive())).toEqual(digests([{ name: 'good.txt', bytes }]));
    const leftOut = [];
    await listAll(await harness.connect('receive'), (entry) => leftOut.push(entry));
    expect(leftOut).toEqual(
      expect.arrayContaining([
        { name: 'folder', reason: 'subfolder' },
        { name: 'a.filepart', reason: 'unfinished' },
        { name: 'up\\..\\a.txt', reason: 'name-unsafe' },
      ]),
    );
  });

  it('gives other bytes of the same size another version', [], async (harness, partner) => {
    await partner.offer('ORDERS.edi', bytes);
    const session = await harness.connect('receive');
    const first = await listOnly(session);
    expect(await listOnly(session)).toEqual(first);
    expect(first.size).toBe(bytes.length);
    const replace = async (): Promise<string | null> => {
      await partner.offer('ORDERS.edi', Buffer.from('order 2'));
      return (await listOnly(session)).version;
    };
    await expect.poll(replace, { timeout: first.precisionMs + 10_000, interval: 200 }).not.toBe(first.version);
    expect(String(await fetchAll(session, await listOnly(session)))).toBe('order 2');
  });

  it('notices a file that changed or went after it was listed', [], async (harness, partner) => {
    const changed = { code: 'source-changed', isConnectionFault: false };
    const session = await harness.connect('receive');
    for (const [listedSize, laterSize] of [
      [10, 20],
      [20, 10],
      [0, 5],
      [mib, mib + 1],
    ] as const) {
      await partner.offer('a.bin', randomBytes(listedSize));
      const file = await listOnly(session);
      await partner.offer('a.bin', randomBytes(laterSize));
      expect(await faultOf(fetchAll(session, file))).toMatchObject(changed);
    }
    const file = await listOnly(session);
    const other = await harness.connect('receive', deleting);
    await other.removal.remove(await listOnly(other));
    expect(await faultOf(fetchAll(session, file))).toMatchObject(changed);
  });

  it('removes only the version that was read', [], async (harness, partner) => {
    await partner.offer('a.edi', bytes);
    const session = await harness.connect('receive', deleting);
    const old = await listOnly(session);
    await fetchAll(session, old);
    await partner.offer('a.edi', Buffer.from('a longer order'));
    await session.removal.remove(old);
    const current = await listOnly(session);
    expect(String(await fetchAll(session, current))).toBe('a longer order');
    await session.removal.remove(current);
    expect(await listAll(session)).toEqual([]);
    await session.removal.remove(current);
  });

  it(
    'leaves the source as it is when the reader stops halfway, and goes on',
    ['receiveDirectory'],
    async (harness, partner) => {
      const large = randomBytes(6 * mib);
      await partner.offer('a.bin', large);
      const session = await harness.connect('receive', { concurrency: 1 });
      const file = await listOnly(session);
      for await (const _ of session.fetch(file)) break;
      expect(await readdir(partner.receiveDirectory)).toEqual(['a.bin']);
      const next = session.isOpen ? session : await harness.connect('receive');
      expect((await fetchAll(next, file)).equals(large)).toBe(true);
    },
  );

  it('receives every file from a server that allows little at once', ['allowAtOnce'], async (harness, partner) => {
    partner.allowAtOnce(2);
    const files = Array.from({ length: 16 }, (_, n) => ({
      name: `${n}.bin`,
      bytes: randomBytes(n % 4 ? 100 : 200_000),
    }));
    for (const file of files) await partner.offer(file.name, file.bytes);
    expect(digests(await harness.receive())).toEqual(digests(files));
  });
}
