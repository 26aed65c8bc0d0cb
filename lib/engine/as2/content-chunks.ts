import { createReadStream } from 'node:fs';
import type { Content } from '@/db/payloads/rows';

export async function* chunksOf(content: Content, signal: AbortSignal): AsyncGenerator<Buffer> {
  if ('bytes' in content) yield content.bytes;
  else yield* createReadStream(content.path, { highWaterMark: 256 * 1024, signal });
}
