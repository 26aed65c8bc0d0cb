import { randomBytes } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { fileOnDisk } from '@/e2e/servers/transport-kit';
import { openFiles } from '@/e2e/support/open-files';
import { payloadBlocks } from './payload-blocks';
import { payloadChunks } from './payload-chunks';

const readers = {
  blocks: (file) => payloadBlocks(file, 50_000),
  chunks: (file) => payloadChunks(file.content, file),
};

async function copyOf(parts) {
  const copies = [];
  for await (const part of parts) copies.push(Buffer.from(part));
  return Buffer.concat(copies);
}

describe.each(Object.keys(readers).flatMap((name) => [true, false].map((isLocal) => ({ name, isLocal }))))(
  'contents in $name (on a local disk: $isLocal)',
  ({ name, isLocal }) => {
    const read = readers[name];
    const bytes = randomBytes(200_000);
    function stored() {
      const file = fileOnDisk('a.bin', bytes);
      return { ...file, content: { ...file.content, isLocal } };
    }

    test('come whole', async () => {
      expect(bytes.equals(await copyOf(read(stored())))).toBe(true);
    });

    test('fail if they are missing, or shorter than their record', async () => {
      const file = stored();
      await expect(copyOf(read({ ...file, size: file.size + 1 }))).rejects.toThrow(/do not match/);
      rmSync(file.content.path);
      await expect(copyOf(read(file))).rejects.toMatchObject({ code: 'ENOENT' });
    });

    test('never come whole once a bit has flipped', async () => {
      const file = stored();
      writeFileSync(file.content.path, Buffer.from(bytes).fill(bytes[7] ^ 1, 7, 8));
      let readBytes = 0;
      const reading = (async () => {
        for await (const part of read(file)) readBytes += part.length;
      })();
      await expect(reading).rejects.toThrow(/do not match/);
      expect(readBytes).toBeLessThan(file.size);
    });

    test.runIf(process.platform === 'linux')('are closed when their reader leaves early', async () => {
      const file = stored();
      const parts = read(file);
      await parts.next();
      expect(openFiles()).toContain(file.content.path);
      await parts.return();
      expect(openFiles()).not.toContain(file.content.path);
    });
  },
);

test('a block stays as it is while the next is read and checked', async () => {
  const bytes = randomBytes(200_000);
  const file = fileOnDisk('a.bin', bytes);
  const copies = [];
  let last = Buffer.alloc(0);
  // On a local disk the reading ahead is done by the time a block comes.
  for await (const block of payloadBlocks({ ...file, content: { ...file.content, isLocal: true } }, 10_000)) {
    copies.push(Buffer.from(last));
    last = block;
  }
  expect(bytes.equals(Buffer.concat([...copies, last]))).toBe(true);
});
