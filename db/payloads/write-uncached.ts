/// <reference lib="es2024.arraybuffer" />
import { constants, type FileHandle, open } from 'node:fs/promises';
import { despiteShortage } from '@/lib/disk/despite-shortage';
import { writeDurably } from './write-file';

const blockBytes = 4 * 1024 ** 2;
/** Each holds two blocks of memory. */
const mostAtOnce = 2;

let underWay = 0;

/**
 * Like `writeDurably`, but past the system's cache where it can. That takes a third of the processor time, and a large
 * file does not push the database out of the cache.
 */
export async function writeUncached(path: string, chunks: AsyncIterable<Uint8Array>): Promise<void> {
  if (!constants.O_DIRECT || underWay >= mostAtOnce) return writeDurably(path, chunks);
  underWay++;
  let [file, direct]: (FileHandle | undefined)[] = [];
  try {
    file = await despiteShortage(() => open(path, 'wx', 0o600));
    direct = await open(path, constants.O_WRONLY | constants.O_DIRECT).catch(() => undefined);
    await writeBlocks(file, direct, chunks);
    await file.sync();
  } finally {
    underWay--;
    await Promise.all([file?.close(), direct?.close()]);
  }
}

/** One block is written while the next is filled. */
async function writeBlocks(
  file: FileHandle,
  direct: FileHandle | undefined,
  chunks: AsyncIterable<Uint8Array>,
): Promise<void> {
  // A direct write must start at a page of memory, as a resizable buffer does.
  const memory = new ArrayBuffer(2 * blockBytes, { maxByteLength: 2 * blockBytes });
  let [block, spare] = [new Uint8Array(memory, 0, blockBytes), new Uint8Array(memory, blockBytes, blockBytes)];
  let [position, filled] = [0, 0];
  let writing: Promise<void> = Promise.resolve();
  try {
    for await (const chunk of chunks) {
      for (let taken = 0; taken < chunk.length; ) {
        const part = chunk.subarray(taken, taken + blockBytes - filled);
        block.set(part, filled);
        taken += part.length;
        filled += part.length;
        if (filled < blockBytes) break;
        await writing;
        writing = writeAt(position, block, file, direct);
        // It is awaited later, and must not count as unhandled until then.
        writing.catch(() => {});
        [block, spare, position, filled] = [spare, block, position + blockBytes, 0];
      }
    }
    await writing;
    await writeAt(position, block.subarray(0, filled), file);
  } finally {
    await writing.catch(() => {});
    memory.resize(0);
  }
}

/** Some file systems refuse direct writes. What one leaves undone goes the usual way, whose errors are the ones that count. */
async function writeAt(position: number, bytes: Uint8Array, file: FileHandle, direct?: FileHandle): Promise<void> {
  let done = (await direct?.write(bytes, 0, bytes.length, position).catch(() => null))?.bytesWritten ?? 0;
  if (done === bytes.length) return;
  while (done < bytes.length)
    done += (await file.write(bytes, done, bytes.length - done, position + done)).bytesWritten;
  // One long flush at the end would hold up the database's own.
  await file.datasync();
}
