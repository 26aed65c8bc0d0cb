import type { Stats } from 'node:fs';
import { type DiskPath, fsync } from '@/lib/disk/system-calls';
import type { Blocks } from '../shared/payload-blocks';
import { type Disk, nullOn } from './disk';

/** Flushing on the way overlaps with the writing, and keeps the last flush from outlasting the time-out. */
const bytesPerFlush = 16 * 1024 ** 2;

/** Writes a new file and flushes it to the disk, or removes what it began. Answers with its state. */
export async function writeDurably(disk: Disk, path: DiskPath, blocks: Blocks, size: number): Promise<Stats> {
  const descriptor = await create(disk, path);
  let isClosed = false;
  let writing: Promise<void> | undefined;
  let flushing: Promise<void> | undefined;
  async function write(block: Buffer): Promise<void> {
    for (let done = 0; done < block.length; ) done += await disk.short((fs) => fs.write(descriptor, block, done), size);
  }
  try {
    let unflushedBytes = 0;
    for await (const block of blocks) {
      // One block is written while the next is hashed.
      await writing;
      writing = write(block);
      writing.catch(() => {});
      unflushedBytes += block.length;
      if (unflushedBytes < bytesPerFlush) continue;
      unflushedBytes = 0;
      await flushing;
      flushing = disk.call(() => fsync(descriptor));
      flushing.catch(() => {});
    }
    await Promise.all([writing, flushing]);
    await disk.call(() => fsync(descriptor));
    const stats = await disk.short((fs) => fs.fstat(descriptor));
    await disk.short((fs) => {
      isClosed = true;
      return fs.close(descriptor);
    });
    return stats;
  } catch (error) {
    await Promise.allSettled([writing, flushing]);
    if (!isClosed) await disk.tidy((fs) => fs.close(descriptor));
    await disk.tidy((fs) => fs.unlink(path), size);
    throw error;
  }
}

/** A leftover is removed and not reused: it may be a link, or a second name of a file that was delivered. */
async function create(disk: Disk, path: DiskPath): Promise<number> {
  const createNew = (): Promise<number> => disk.open(path, 'wx');
  const descriptor = await createNew().catch(nullOn('EEXIST'));
  if (descriptor !== null) return descriptor;
  await disk.call((fs) => fs.unlink(path));
  return createNew();
}
