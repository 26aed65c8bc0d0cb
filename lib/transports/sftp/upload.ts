import type { TransportError } from '@/lib/model/transport-error';
import type { Look, WriteOptions, Written } from '../folder-like/primitives';
import { asPossiblyLanded } from '../shared/faults';
import { payloadBlocks, skipBytes } from '../shared/payload-blocks';
import type { OutgoingFile } from '../transport';
import { openFlags, type SftpClient, safeChunkBytes } from './client';
import { type RemoteFolder, windowBytes } from './remote-folder';
import { lookOf, Refusal } from './replies';

type Write = { answer: Promise<null | Refusal>; end: number };
/** Four of the longest writes that OpenSSH takes. */
const blockBytes = 4 * 255 * 1024;

/**
 * Writes a whole file to `path`, or removes what it began. A small file takes two round trips: open; then write,
 * close and stat together.
 */
export async function upload(
  folder: RemoteFolder,
  file: OutgoingFile,
  path: string,
  options: WriteOptions,
): Promise<Written> {
  const { client, channels, memory } = folder;
  const reservedBytes = 'path' in file.content ? Math.min(file.size, windowBytes) : 0;
  const uploadOn = (chosen: SftpClient): Promise<Written> => uploadOnChannel(chosen, folder, file, path, options);
  await memory.take(reservedBytes);
  try {
    // Only one channel keeps requests in order.
    return await (!channels || options.onSent ? uploadOn(client) : channels.carry(file.size, uploadOn));
  } finally {
    memory.give(reservedBytes);
  }
}

async function uploadOnChannel(
  client: SftpClient,
  folder: RemoteFolder,
  file: OutgoingFile,
  path: string,
  { isExclusive, onSent, from = 0 }: WriteOptions,
): Promise<Written> {
  const blocks = skipBytes(payloadBlocks(file, blockBytes), from);
  let hasAsked = false;
  try {
    // Read first, so that contents that are missing here cost the partner nothing.
    const first = await blocks.next();
    const handle = await folder.open(() => {
      hasAsked ||= !client.link.failure;
      onSent?.();
      return client.open(path, from > 0 ? openFlags.update : isExclusive ? openFlags.createNew : openFlags.replace);
    });
    if (handle instanceof Refusal) throw await refusalToCreate(folder, handle, path, isExclusive);
    try {
      return { stored: await writeAndClose(client, folder, handle, path, file.size, { from, first, rest: blocks }) };
    } catch (error) {
      await client.remove(path).catch(() => {});
      throw error;
    }
  } catch (error) {
    throw hasAsked && client.link.failure ? asPossiblyLanded(error) : error;
  } finally {
    await blocks.return(undefined);
  }
}

async function refusalToCreate(
  folder: RemoteFolder,
  refusal: Refusal,
  path: string,
  isExclusive: boolean,
): Promise<TransportError> {
  const { client } = folder;
  if (isExclusive && !((await client.lstat(path)) instanceof Refusal))
    return client.link.error({ code: 'name-taken', path });
  const error = await folder.explain(refusal, path);
  // The folder is there, so "no such file" is about this name.
  return refusal.isMissing && folder.canStat ? client.link.error({ ...error.cause, code: 'rejected' }) : error;
}

async function writeAndClose(
  client: SftpClient,
  folder: RemoteFolder,
  handle: Buffer,
  path: string,
  size: number,
  blocks: { from: number; first: IteratorResult<Buffer>; rest: AsyncIterator<Buffer> },
): Promise<Look> {
  const writes = new Writes(client, handle, path, blocks.from);
  let whileOpen: Look = 'unknown';
  let closed: Promise<null | Refusal>;
  try {
    for (let block = blocks.first; !block.done; block = await blocks.rest.next()) {
      writes.add(block.value);
      if (writes.position === size) break;
      await writes.settle(windowBytes - blockBytes);
    }
    if (!folder.canStat) {
      await writes.settle(0);
      // A server that stores on close says 0 until then.
      const found = await client.fstat(handle);
      if (!(found instanceof Refusal) && found.size) whileOpen = found;
    }
  } finally {
    closed = folder.close(handle, client);
  }
  const looked = folder.canStat ? folder.look(path, client) : null;
  await writes.settle(0);
  client.expect(await closed, path);
  return looked ? lookOf(await looked) : whileOpen;
}

/** One file's writes, in order and without waiting for each answer. */
class Writes {
  position: number;
  #settledBytes: number;
  #chunkBytes: number;
  readonly #unsettled: Write[] = [];
  readonly #startedAt = performance.now();

  constructor(
    private readonly client: SftpClient,
    private readonly handle: Buffer,
    private readonly path: string,
    private readonly from: number,
  ) {
    this.position = from;
    this.#settledBytes = from;
    this.#chunkBytes = Math.min(safeChunkBytes, client.writeBytes);
  }

  add(block: Buffer): void {
    for (let start = 0; start < block.length; start += this.#chunkBytes) {
      const chunk = block.subarray(start, start + this.#chunkBytes);
      const answer = this.client.write(this.handle, this.position, chunk);
      this.position += chunk.length;
      this.#unsettled.push({ answer, end: this.position });
    }
  }

  /** Waits until no more than this is unanswered. */
  async settle(allowedBytes: number): Promise<void> {
    const { client } = this;
    while (this.position - this.#settledBytes > allowedBytes) {
      const { answer, end } = this.#unsettled.shift() as Write;
      client.expect(await answer, this.path);
      this.#settledBytes = end;
    }
    // Answers are the only sign of progress, so writes stay short on a link where a long one could time out.
    const bytesPerTimeout =
      ((this.#settledBytes - this.from) / (performance.now() - this.#startedAt)) * client.link.timeoutMs;
    if (bytesPerTimeout > 32 * client.writeBytes) this.#chunkBytes = client.writeBytes;
  }
}
