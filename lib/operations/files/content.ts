import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { clearDamage, markDamaged } from '@/db/files/damage';
import { type Content, readContent } from '@/db/payloads/rows';
import type { FileRow } from '@/db/queue/enqueue';
import type { Store } from '@/db/store/store';
import { ContentDamaged, checkedChunks } from '@/lib/disk/checked-content';
import { Problem } from '@/lib/model/problem';

const chunkBytes = 1024 ** 2;

export function payloadOf({ payloadSeq, name }: FileRow): number {
  if (payloadSeq === null) throw new Problem('not-found', 'content-not-kept', { name });
  return payloadSeq;
}

async function sizeOf(content: Content): Promise<number | undefined> {
  if ('bytes' in content) return content.bytes.length;
  return (await stat(content.path).catch(() => undefined))?.size;
}

async function refuseDamaged(store: Store, { id, name }: FileRow): Promise<never> {
  await store.write((tx) => markDamaged(tx, id));
  throw new Problem('conflict', 'content-damaged', { name });
}

/** If the contents are damaged, that is recorded on the file, and a `Problem` comes in place of the last chunk. */
export async function* readChecked(store: Store, file: FileRow, content: Content): AsyncIterable<Uint8Array> {
  const chunks =
    'bytes' in content ? Readable.from([content.bytes]) : createReadStream(content.path, { highWaterMark: chunkBytes });
  try {
    yield* checkedChunks(chunks, file);
  } catch (error) {
    if (error instanceof ContentDamaged) await refuseDamaged(store, file);
    throw error;
  }
}

/**
 * The file's contents, or the `Problem` that says why there are none. An answer that has begun can only be cut off, so
 * small contents are checked now, and so are those that were found damaged before.
 */
export async function requireContent(store: Store, file: FileRow): Promise<Content> {
  const content = await readContent(store.read, store.disk, payloadOf(file));
  const size = content ? await sizeOf(content) : undefined;
  if (!content || size === undefined) throw new Problem('not-found', 'content-missing', { name: file.name });
  if (size !== file.size) await refuseDamaged(store, file);
  const wasDamaged = file.cause?.code === 'content-damaged';
  if (wasDamaged || size <= chunkBytes) await finished(Readable.from(readChecked(store, file, content)).resume());
  if (wasDamaged) await store.write((tx) => clearDamage(tx, file.id));
  return content;
}
