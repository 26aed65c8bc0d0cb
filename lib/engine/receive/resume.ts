import { createReadStream } from 'node:fs';
import type { PayloadDisk, Staged } from '@/db/payloads/disk';
import { checkedChunks } from '@/lib/disk/checked-content';
import { TransportError } from '@/lib/model/transport-error';
import { DoubtfulDownload, type Source, type SourceFile } from '@/lib/transports/transport';

/** What was kept is of no use, and the download must start again. */
export class CannotResume extends Error {}

/** This much is fetched again and compared, since a server can ignore an offset, and a version can mislead. */
const overlapBytes = 64 * 1024;

/** The whole file: the beginning that was kept, checked against its SHA-256, and then the rest from the source. */
export async function* resumedChunks(
  disk: PayloadDisk,
  kept: Staged,
  session: Source,
  file: SourceFile,
): AsyncGenerator<Buffer> {
  let overlap = Buffer.alloc(0);
  try {
    const stored = createReadStream(disk.pathOf(kept.diskName as string), { highWaterMark: 1024 ** 2 });
    for await (const chunk of checkedChunks(stored, kept)) {
      overlap = Buffer.concat([overlap, chunk.subarray(-overlapBytes)]).subarray(-overlapBytes);
      yield chunk;
    }
  } catch {
    throw new CannotResume();
  }
  try {
    for await (const chunk of session.fetch(file, kept.size - overlap.length)) {
      const repeated = chunk.subarray(0, overlap.length);
      if (!repeated.equals(overlap.subarray(0, repeated.length))) throw new CannotResume();
      overlap = overlap.subarray(repeated.length);
      if (chunk.length > repeated.length) yield chunk.subarray(repeated.length);
    }
  } catch (error) {
    // Two versions must never be joined, so a doubt counts as a refusal.
    const isRefusal = error instanceof DoubtfulDownload || (error instanceof TransportError && !error.isLinkFailure);
    throw isRefusal ? new CannotResume() : error;
  }
  if (overlap.length > 0 || (file.size !== null && file.size < kept.size)) throw new CannotResume();
}
