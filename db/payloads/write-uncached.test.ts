import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openFiles } from '@/e2e/support/open-files';
import { testStore } from '@/e2e/support/test-store';
import { writeUncached } from './write-uncached';

const mib = 1024 ** 2;
const bytes = randomBytes(13 * mib);

async function* chunksOf(size, chunkBytes) {
  for (let start = 0; start < size; start += chunkBytes)
    yield bytes.subarray(start, Math.min(size, start + chunkBytes));
}

async function expectWritten(path, size, chunkBytes) {
  await writeUncached(path, chunksOf(size, chunkBytes));
  expect(bytes.subarray(0, size).equals(await readFile(path))).toBe(true);
  expect((await stat(path)).mode & 0o777).toBe(0o600);
}

test('every byte is written, wherever the file and its chunks end', async () => {
  const { dataDir } = await testStore();
  for (const size of [0, 1, 4 * mib - 1, 4 * mib, 8 * mib + 1, 13 * mib])
    for (const chunkBytes of [32_755, mib, 9 * mib + 1])
      await expectWritten(join(dataDir, `${size}-${chunkBytes}`), size, chunkBytes);
});

test('files that come together each keep their bytes', async () => {
  const { dataDir } = await testStore();
  await Promise.all([1, 2, 3, 4, 5].map((less) => expectWritten(join(dataDir, `${less}`), 13 * mib - less, 70_001)));
});

test.runIf(process.platform === 'linux')('a source that breaks leaves no file open', async () => {
  const path = join((await testStore()).dataDir, 'broken');
  async function* breaking() {
    yield* chunksOf(8 * mib, mib);
    throw new Error('link lost');
  }
  await expect(writeUncached(path, breaking())).rejects.toThrow('link lost');
  expect(openFiles()).not.toContain(path);
});

test.runIf(process.platform === 'linux').each([6, 8, 12.5])(
  'a disk that takes only %d MiB is an error',
  async (most) => {
    const path = join((await testStore()).dataDir, 'too-large');
    const script = `
    process.on('SIGXFSZ', () => {});
    require('./db/payloads/write-uncached').writeUncached(process.argv[1], [Buffer.alloc(${13 * mib})])
      .catch((error) => console.log(error.code));`;
    const command = [`--fsize=${most * mib}`, process.execPath, '--require=tsx/cjs', '-e', script, path];
    expect(execFileSync('prlimit', command, { encoding: 'utf8' }).trim()).toBe('EFBIG');
  },
);
