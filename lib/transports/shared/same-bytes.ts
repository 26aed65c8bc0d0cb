import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import type { OutgoingFile } from '../transport';

type Chunks = AsyncIterable<Buffer> | Iterable<Buffer>;

/** Whether what the target holds, `size` bytes of it, is this file or its beginning. */
export async function beginsFile(file: OutgoingFile, size: number, read: () => Chunks): Promise<boolean> {
  if (size > file.size) return false;
  if (size === 0) return true;
  const ours = size === file.size ? file.sha256 : await sha256(beginning(file, size));
  return ours === (await sha256(read()));
}

function beginning({ content }: OutgoingFile, size: number): Chunks {
  return 'bytes' in content ? [content.bytes.subarray(0, size)] : createReadStream(content.path, { end: size - 1 });
}

async function sha256(chunks: Chunks): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of chunks) hash.update(chunk);
  return hash.digest('hex');
}
