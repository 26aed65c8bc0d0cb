import type { PayloadDisk, Staged } from '@/db/payloads/disk';
import type { Cause } from '@/lib/model/cause';
import { TransportError } from '@/lib/model/transport-error';
import { DoubtfulDownload, type Source, type SourceFile } from '@/lib/transports/transport';
import type { Partials } from './partials';
import { CannotResume, resumedChunks } from './resume';

/** `doubt` is what the source says against the bytes. */
export type Download = { staged: Staged; doubt: Cause | null };

/** The link broke, and what had come is kept for the next try, which has less to do than this one had. */
export class BrokenOff extends TransportError {}

/** Less is fetched again. */
const leastKeptBytes = 1024 ** 2;

/** Stages a file's data to its end, whatever the source then says of it. It goes on where a broken link left it. */
export async function download(
  disk: PayloadDisk,
  partials: Partials,
  session: Source,
  file: SourceFile,
  dropsHead: boolean,
): Promise<Download> {
  const stageFrom = (chunks: AsyncIterable<Buffer>, keptBytes: number): ReturnType<typeof stage> =>
    stage(disk, chunks, file, partials.canKeep(file) ? keptBytes + leastKeptBytes : Infinity, dropsHead);
  const earlier = partials.take(file);
  const resumed =
    earlier &&
    (await stageFrom(resumedChunks(disk, earlier, session, file), earlier.size).catch((error) => {
      if (error instanceof CannotResume) return null;
      partials.keep(file, earlier);
      throw error;
    }));
  if (earlier) await disk.discard(earlier);
  const { staged, ending } = resumed ?? (await stageFrom(session.fetch(file), 0));
  if (!ending || ending instanceof DoubtfulDownload) return { staged, doubt: ending?.cause ?? null };
  partials.keep(file, staged);
  throw new BrokenOff(ending.cause, ending);
}

/** `ending` is a doubt, or a link's failure after `worthKeepingBytes`. Any other error leaves nothing. */
async function stage(
  disk: PayloadDisk,
  source: AsyncIterable<Buffer>,
  file: SourceFile,
  worthKeepingBytes: number,
  dropsHead: boolean,
): Promise<{ staged: Staged; ending: TransportError | null }> {
  let ending: TransportError | null = null;
  let size = 0;
  const chunks = source[Symbol.asyncIterator]();
  const count = (next: IteratorResult<Buffer>): IteratorResult<Buffer> => {
    if (!next.done) size += next.value.length;
    return next;
  };
  const end = (error: unknown): IteratorResult<Buffer> => {
    if (!(error instanceof TransportError)) throw error;
    if (!(error instanceof DoubtfulDownload || (error.isLinkFailure && size >= worthKeepingBytes))) throw error;
    ending = error;
    return { done: true, value: undefined };
  };
  // A generator would cost each small file several promises more.
  const untilEnding = { next: () => chunks.next().then(count, end), return: chunks.return?.bind(chunks) };
  const staged = await disk.stage({ [Symbol.asyncIterator]: () => untilEnding }, file.size ?? 0, { dropsHead });
  return { staged, ending };
}
