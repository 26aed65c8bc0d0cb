import { constants, type Stats } from 'node:fs';
import type { DiskPath } from '@/lib/disk/system-calls';
import { blockBytes } from '../shared/payload-blocks';
import type { Disk } from './disk';

/** Without O_NONBLOCK, a pipe that took a file's place would hang the call. */
const readFlags = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;

/** Yields a file's bytes to their end, never through a link, and returns its state after the last of them. */
export async function* readBlocks(
  disk: Disk,
  path: DiskPath,
  expectedBytes: number,
  from = 0,
): AsyncGenerator<Buffer, Stats> {
  const descriptor = await disk.open(path, readFlags);
  try {
    for (let position = from; ; ) {
      // Past the expected end one byte is asked for, and whole blocks again if there is more after all.
      const leftBytes = position > expectedBytes ? blockBytes : Math.max(1, expectedBytes - position);
      const length = Math.min(blockBytes, leftBytes);
      const block = length === 1 ? Buffer.allocUnsafe(1) : Buffer.allocUnsafeSlow(length);
      const bytesRead = await disk.short(
        (fs) => fs.read(descriptor, block, 0, length, position),
        Math.max(expectedBytes, position),
      );
      if (bytesRead === 0) return await disk.short((fs) => fs.fstat(descriptor));
      position += bytesRead;
      yield block.subarray(0, bytesRead);
    }
  } finally {
    await disk.tidy((fs) => fs.close(descriptor));
  }
}
