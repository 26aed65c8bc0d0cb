import { stat } from 'node:fs/promises';
import { type Content, readContent } from '@/db/payloads/rows';
import type { FileRow } from '@/db/queue/enqueue';
import type { Store } from '@/db/store/store';
import { Problem } from '@/lib/model/problem';

export function payloadOf({ payloadSeq, name }: FileRow): number {
  if (payloadSeq === null) throw new Problem('not-found', 'content-not-kept', { name });
  return payloadSeq;
}

async function sizeOf(content: Content): Promise<number | undefined> {
  if ('bytes' in content) return content.bytes.length;
  return (await stat(content.path).catch(() => undefined))?.size;
}

/** The file's contents, or the `Problem` that says why there are none. */
export async function requireContent({ read, disk }: Store, file: FileRow): Promise<Content> {
  const content = await readContent(read, disk, payloadOf(file));
  if (!content || (await sizeOf(content)) !== file.size)
    throw new Problem('not-found', 'content-missing', { name: file.name });
  return content;
}
