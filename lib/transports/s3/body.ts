import { createHash } from 'node:crypto';
import type { HttpRequest } from '@/lib/net/http/message';
import { payloadRange } from '../shared/payload-chunks';
import type { OutgoingFile } from '../transport';

export type Body = { body: HttpRequest['body']; md5: Buffer };

/**
 * A range of a file, with its MD5. `Content-MD5` is the one checksum that every store takes, and buckets with Object
 * Lock demand one. The range is read twice, which is cheaper than holding it in memory.
 */
export async function bodyOf({ content }: OutgoingFile, start: number, size: number): Promise<Body> {
  const hash = createHash('md5');
  if ('bytes' in content) {
    const body = content.bytes.subarray(start, start + size);
    return { body, md5: hash.update(body).digest() };
  }
  const chunks = (): AsyncIterable<Buffer> => payloadRange(content, start, size);
  for await (const chunk of chunks()) hash.update(chunk);
  return { body: { size, chunks }, md5: hash.digest() };
}
