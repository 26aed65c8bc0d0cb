import { ContentDamaged, checkedChunks } from '@/lib/disk/checked-content';
import { callsFor } from '@/lib/disk/system-calls';
import type { OutgoingFile, PayloadFile } from '../transport';

export const blockBytes = 1024 ** 2;
/** One is read, one is checked, and one may still be written. */
export const blocksHeld = 3;

/** Contents that are in memory need no waiting. */
export type Blocks = AsyncGenerator<Buffer> | Generator<Buffer>;

/**
 * A file's contents, checked against their SHA-256. A block's memory is used again once the second after it is asked for.
 * Errors are our own disk's, and so are never a `TransportError`.
 */
export function payloadBlocks(file: OutgoingFile, bytesEach = blockBytes): Blocks {
  const { content, size } = file;
  return 'bytes' in content
    ? slices(content.bytes, bytesEach)
    : checkedChunks(readAhead(content, size, bytesEach), file);
}

/** Reads the contents for their check alone, before a write that could not be taken back. */
export async function checkPayload(file: OutgoingFile): Promise<void> {
  if ('path' in file.content) for await (const _ of payloadBlocks(file));
}

/** The skipped bytes are still read, so the whole is checked. */
export function skipBytes<Given extends Blocks>(chunks: Given, count: number): Given | AsyncGenerator<Buffer> {
  async function* rest(): AsyncGenerator<Buffer> {
    let left = count;
    for await (const chunk of chunks as Blocks) {
      if (chunk.length > left) yield chunk.subarray(left);
      left = Math.max(0, left - chunk.length);
    }
  }
  return count === 0 ? chunks : rest();
}

function* slices(bytes: Buffer, bytesEach: number): Generator<Buffer> {
  for (let start = 0; start < bytes.length; start += bytesEach) yield bytes.subarray(start, start + bytesEach);
}

/** Reads one block ahead, into its buffers in turn. */
async function* readAhead(content: PayloadFile, size: number, bytesEach: number): AsyncGenerator<Buffer> {
  const fs = callsFor(size, content.isLocal);
  const descriptor = await fs.open(content.path, 'r');
  const buffers: Buffer[] = [];
  const read = async (position: number, turn: number): Promise<Buffer> => {
    const length = Math.min(bytesEach, size - position);
    buffers[turn] ??= Buffer.allocUnsafe(length);
    const bytesRead = await fs.read(descriptor, buffers[turn], 0, length, position);
    if (bytesRead === 0) throw new ContentDamaged();
    return buffers[turn].subarray(0, bytesRead);
  };
  let next = size > 0 ? read(0, 0) : null;
  try {
    for (let position = 0, count = 1; next; count++) {
      const block: Buffer = await next;
      position += block.length;
      next = position < size ? read(position, count % blocksHeld) : null;
      next?.catch(() => {});
      yield block;
    }
  } finally {
    await next?.catch(() => {});
    await fs.close(descriptor);
  }
}
