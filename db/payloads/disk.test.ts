import { hash, randomBytes } from 'node:crypto';
import { readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { testStore } from '@/e2e/support/test-store';

const filesUnder = async ({ dataDir }) =>
  (await readdir(dataDir, { recursive: true, withFileTypes: true })).filter(
    (entry) => entry.isFile() && entry.parentPath !== dataDir,
  );

const stage = ({ disk }, bytes) => disk.stage(Readable.from([bytes.subarray(0, -1), bytes.subarray(-1)]));

test('up to 32 KiB stay in memory for a row, and more go to disk', async () => {
  const store = await testStore();
  expect(await stage(store, Buffer.alloc(32_768))).toMatchObject({ size: 32_768, diskName: null });
  expect(await stage(store, Buffer.alloc(32_769))).toMatchObject({ size: 32_769, bytes: null });
  expect(await filesUnder(store)).toHaveLength(1);
});

test('files that come together each keep their bytes, for the owner alone', async () => {
  const store = await testStore();
  const sizes = [32_769, 262_143, 262_144, 262_145, 1_048_577].flatMap((size) => Array(8).fill(size));
  await Promise.all(
    sizes.map(async (size) => {
      const bytes = randomBytes(size);
      const staged = await stage(store, bytes);
      const path = store.disk.pathOf(staged.diskName);
      expect(staged).toMatchObject({ size, sha256: hash('sha256', bytes) });
      expect(bytes.equals(await readFile(path))).toBe(true);
      expect((await stat(path)).mode & 0o777).toBe(0o600);
    }),
  );
  expect(await filesUnder(store)).toHaveLength(sizes.length);
});

test.each([
  [64 * 1024 ** 2 + 5, 64 * 1024 ** 2 + 5],
  [64 * 1024 ** 2, 300_000],
])('a file announced with %i bytes keeps the %i that come', async (announced, size) => {
  const { disk } = await testStore();
  const bytes = randomBytes(size);
  const staged = await disk.stage(Readable.from([bytes.subarray(0, 290_001), bytes.subarray(290_001)]), announced);
  expect(staged).toMatchObject({ size, sha256: hash('sha256', bytes) });
  expect(bytes.equals(await readFile(disk.pathOf(staged.diskName)))).toBe(true);
});

test.each([65_540, 400_000].flatMap((size) => [true, false].map((dropsHead) => [size, dropsHead])))(
  'routes see the first 64 KiB of %i bytes, and no more (head dropped: %s)',
  async (size, dropsHead) => {
    const { disk } = await testStore();
    const bytes = Buffer.alloc(size, '.');
    bytes.write('订单', 997);
    bytes.write('last!', 65_532);
    const { head } = await disk.stage(Readable.from([bytes.subarray(0, 1000), bytes.subarray(1000)]), 0, { dropsHead });
    expect(['订单', 'last', 'last!'].map((text) => head.includes(text))).toEqual([true, true, false]);
  },
);

test.each([200_000, 400_000])('a source that breaks after %i bytes leaves nothing', async (size) => {
  const store = await testStore();
  async function* breaking() {
    yield Buffer.alloc(size);
    throw new Error('link lost');
  }
  await expect(store.disk.stage(breaking())).rejects.toThrow('link lost');
  expect(await filesUnder(store)).toEqual([]);
});

test.each([200_000, 400_000])(
  '%i bytes that cannot be put away leave nothing, and the next try works',
  async (size) => {
    const store = await testStore();
    const obstacle = join(store.dataDir, 'payloads');
    await writeFile(obstacle, '');
    await expect(stage(store, Buffer.alloc(size))).rejects.toMatchObject({ code: 'ENOTDIR' });
    expect(await filesUnder(store)).toEqual([]);
    await rm(obstacle);
    expect(await stage(store, Buffer.alloc(size))).toMatchObject({ size });
  },
);
