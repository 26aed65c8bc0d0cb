import { open } from 'node:fs/promises';
import { despiteShortage } from '@/lib/disk/despite-shortage';
import { fsync, pooled, type SystemCalls } from '@/lib/disk/system-calls';

const blockBytes = 1024 ** 2;
const syncEveryBytes = 32 * 1024 ** 2;

async function writeAll(fs: SystemCalls, descriptor: number, bytes: Buffer): Promise<void> {
  for (let done = 0; done < bytes.length; ) done += await fs.write(descriptor, bytes, done);
}

/** Writes a new, small file and flushes it. It empties `chunks`, so that they do not stay in memory through the flush. */
export async function writeWhole(fs: SystemCalls, path: string, chunks: Uint8Array[]): Promise<void> {
  // Making a file waits for the flushes of others, so it is no short call.
  const descriptor = await despiteShortage(() => pooled.open(path, 'wx', 0o600));
  try {
    await writeAll(fs, descriptor, Buffer.concat(chunks.splice(0)));
    await fsync(descriptor);
  } finally {
    await fs.close(descriptor);
  }
}

/**
 * Writes a new file and flushes it. One block is written while the next is read, and the disk catches up on the way,
 * so that the last flush is short.
 */
export async function writeDurably(path: string, chunks: AsyncIterable<Uint8Array>): Promise<void> {
  const file = await despiteShortage(() => open(path, 'wx', 0o600));
  let block: Uint8Array[] = [];
  let [readBytes, blockStart, syncedBytes] = [0, 0, 0];
  let writing: Promise<void> = Promise.resolve();
  let syncing: Promise<void> = Promise.resolve();

  async function write(parts: Uint8Array[], length: number): Promise<void> {
    const { bytesWritten } = await file.writev(parts);
    // Only a further write tells why one fell short.
    if (bytesWritten < length) await file.writeFile(Buffer.concat(parts).subarray(bytesWritten));
  }

  async function writeBlock(): Promise<void> {
    await writing;
    writing = write(block, readBytes - blockStart);
    [block, blockStart] = [[], readBytes];
    if (readBytes - syncedBytes >= syncEveryBytes) {
      syncedBytes = readBytes;
      syncing = syncing.then(() => file.datasync());
    }
    // Each is awaited later, and must not count as unhandled until then.
    for (const pending of [writing, syncing]) pending.catch(() => {});
  }

  try {
    for await (const chunk of chunks) {
      block.push(chunk);
      readBytes += chunk.length;
      if (readBytes - blockStart >= blockBytes) await writeBlock();
    }
    await writeBlock();
    await Promise.all([writing, syncing]);
    await file.sync();
  } finally {
    await Promise.allSettled([writing, syncing]);
    await file.close();
  }
}
