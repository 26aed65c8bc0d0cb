import { createHash, hash } from 'node:crypto';
import { countStreamed } from './garbage';

/** What was recorded of a file's contents when they were acknowledged. */
export type Fingerprint = { size: number; sha256: string };

/** Stored contents are no longer what was acknowledged. It is a fault of our own, and never a partner's. */
export class ContentDamaged extends Error {
  constructor() {
    super('The stored contents do not match their SHA-256');
  }
}

export function checkBytes(bytes: Buffer, { sha256 }: Fingerprint): void {
  if (hash('sha256', bytes) !== sha256) throw new ContentDamaged();
}

/** Passes stored contents on. If they are damaged it throws before the last chunk, so no reader ever gets them whole. */
export async function* checkedChunks(
  chunks: AsyncIterable<Buffer>,
  { size, sha256 }: Fingerprint,
): AsyncGenerator<Buffer> {
  const digest = createHash('sha256');
  let readBytes = 0;
  for await (const chunk of chunks) {
    if (chunk.length === 0) continue;
    readBytes += chunk.length;
    if (readBytes > size) throw new ContentDamaged();
    digest.update(chunk);
    countStreamed(chunk.length);
    if (readBytes === size && digest.digest('hex') !== sha256) throw new ContentDamaged();
    yield chunk;
  }
  if (readBytes < size) throw new ContentDamaged();
}
