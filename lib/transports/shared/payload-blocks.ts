import { callsFor } from '@/lib/disk/system-calls';
import type { OutgoingFile } from '../transport';

export const blockBytes = 1024 ** 2;

/**
 * A file's contents, read one block ahead into two buffers that take turns: a block is good only until the next is
 * asked for. Errors are our own disk's, and so are never a `TransportError`.
 */
export async function* payloadBlocks({ content, size }: OutgoingFile, bytesEach = blockBytes): AsyncGenerator<Buffer> {
  if ('bytes' in content) {
    for (let start = 0; start < size; start += bytesEach) yield content.bytes.subarray(start, start + bytesEach);
    return;
  }
  const fs = callsFor(size, content.isLocal);
  const descriptor = await fs.open(content.path, 'r');
  const buffers: Buffer[] = [];
  const read = async (position: number, turn: number): Promise<Buffer> => {
    const length = Math.min(bytesEach, size - position);
    buffers[turn] ??= Buffer.allocUnsafe(length);
    const bytesRead = await fs.read(descriptor, buffers[turn], 0, length, position);
    if (bytesRead === 0) throw new Error(`The stored contents end after ${position} of ${size} bytes`);
    return buffers[turn].subarray(0, bytesRead);
  };
  let next = size > 0 ? read(0, 0) : null;
  try {
    for (let position = 0, count = 1; next; count++) {
      const block: Buffer = await next;
      position += block.length;
      next = position < size ? read(position, count % 2) : null;
      next?.catch(() => {});
      yield block;
    }
  } finally {
    await next?.catch(() => {});
    await fs.close(descriptor);
  }
}
