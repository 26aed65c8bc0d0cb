import { ContentDamaged, checkedChunks, type Fingerprint } from '@/lib/disk/checked-content';
import { callsFor } from '@/lib/disk/system-calls';
import type { PayloadFile } from '../transport';

const minChunkBytes = 32 * 1024;
const maxChunkBytes = 1024 * 1024;
const quickChunkMs = 50;

/** The whole of our own payload file, checked against its SHA-256, in chunks that the caller may keep. */
export function payloadChunks(content: PayloadFile, file: Fingerprint): AsyncGenerator<Buffer> {
  return checkedChunks(payloadRange(content, 0, file.size), file);
}

/**
 * Reads a range of our own payload file. A chunk that has been taken is the only sign that an upload moves, so chunks
 * stay small on a slow link, and grow on a fast one, where they cost less.
 */
export async function* payloadRange(
  { path, isLocal }: PayloadFile,
  start: number,
  size: number,
): AsyncGenerator<Buffer> {
  const fs = callsFor(size, isLocal);
  const descriptor = await fs.open(path, 'r');
  try {
    let chunkBytes = 4 * minChunkBytes;
    for (let done = 0; done < size; ) {
      const chunk = Buffer.allocUnsafe(Math.min(chunkBytes, size - done));
      const bytesRead = await fs.read(descriptor, chunk, 0, chunk.length, start + done);
      if (bytesRead === 0) throw new ContentDamaged();
      done += bytesRead;
      const offeredAt = performance.now();
      yield chunk.subarray(0, bytesRead);
      const wasQuick = performance.now() - offeredAt < quickChunkMs;
      chunkBytes = wasQuick ? Math.min(maxChunkBytes, chunkBytes * 2) : Math.max(minChunkBytes, chunkBytes >> 2);
    }
  } finally {
    await fs.close(descriptor);
  }
}
