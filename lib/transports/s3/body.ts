import { createHash, hash } from 'node:crypto';
import type { HttpRequest } from '@/lib/net/http/message';
import { payloadChunks, payloadRange } from '../shared/payload-chunks';
import type { OutgoingFile, PayloadFile } from '../transport';

/** `Content-MD5` is the one checksum that every store takes, and buckets with Object Lock demand one. */
export type Body = { body: HttpRequest['body']; headers: { 'content-md5': string } };

export async function bodyOf(file: OutgoingFile): Promise<Body> {
  if ('bytes' in file.content) return inMemory(file.content.bytes);
  for await (const { body, headers } of partsOf(file, file.size)) return { body, headers };
  return inMemory(Buffer.alloc(0));
}

/**
 * A file's parts in order. Each is read twice, for its MD5 and to be sent, which is cheaper than holding it in memory.
 * The first reading also checks the whole file, so a damaged one never gets its last part.
 */
export async function* partsOf(file: OutgoingFile, partBytes: number): AsyncGenerator<Body & { index: number }, void> {
  const { content, size } = file;
  if ('bytes' in content) return yield { ...inMemory(content.bytes), index: 0 };
  let md5 = createHash('md5');
  let [index, position] = [0, 0];
  for await (let chunk of payloadChunks(content, file)) {
    while (chunk.length > 0) {
      const end = Math.min(size, (index + 1) * partBytes);
      const taken = chunk.subarray(0, end - position);
      md5.update(taken);
      position += taken.length;
      chunk = chunk.subarray(taken.length);
      if (position < end) continue;
      yield { ...onDisk(content, index * partBytes, end, md5.digest('base64')), index: index++ };
      md5 = createHash('md5');
    }
  }
}

function inMemory(body: Buffer): Body {
  return { body, headers: { 'content-md5': hash('md5', body, 'base64') } };
}

function onDisk(content: PayloadFile, start: number, end: number, md5: string): Body {
  const size = end - start;
  return { body: { size, chunks: () => payloadRange(content, start, size) }, headers: { 'content-md5': md5 } };
}
