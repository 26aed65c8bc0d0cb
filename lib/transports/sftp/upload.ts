import { payloadBlocks } from '../shared/payload-blocks';
import type { OutgoingFile } from '../transport';
import { type SftpClient, safeChunkBytes } from './client';
import { type RemoteFolder, windowBytes } from './remote-folder';
import { type Attributes, Refusal } from './replies';

/** `isInOrder`: it must come after the session's earlier requests. */
type Target = { path: string; flags: number; isInOrder: boolean; onOpening?(): void };
type Write = { answer: Promise<null | Refusal>; end: number };
/** Four of the longest writes that OpenSSH takes. */
const blockBytes = 4 * 255 * 1024;

/**
 * Writes a whole file to `path`, or removes what it began. A small file takes two round trips: open; then write,
 * close and stat together. `onOpening` is called once the first request is on its way.
 */
export async function upload(folder: RemoteFolder, file: OutgoingFile, target: Target): Promise<void> {
  const { client, channels, memory } = folder;
  const reservedBytes = 'path' in file.content ? Math.min(file.size, windowBytes) : 0;
  await memory.take(reservedBytes);
  try {
    // Only one channel keeps requests in order.
    if (!channels || target.isInOrder) await uploadOn(client, folder, file, target);
    else await channels.carry(file.size, (chosen) => uploadOn(chosen, folder, file, target));
  } finally {
    memory.give(reservedBytes);
  }
}

async function uploadOn(client: SftpClient, folder: RemoteFolder, file: OutgoingFile, target: Target): Promise<void> {
  const blocks = payloadBlocks(file, blockBytes);
  try {
    // Read first, so that contents that are missing here cost the partner nothing.
    const first = await blocks.next();
    const handle = await folder.open(() => {
      target.onOpening?.();
      return client.open(target.path, target.flags);
    });
    if (handle instanceof Refusal) return await folder.fail(handle, target.path);
    try {
      await writeAndClose(client, folder, handle, target.path, file.size, { first, rest: blocks });
    } catch (error) {
      await client.remove(target.path).catch(() => {});
      throw error;
    }
  } finally {
    await blocks.return(undefined);
  }
}

async function writeAndClose(
  client: SftpClient,
  folder: RemoteFolder,
  handle: Buffer,
  path: string,
  size: number,
  blocks: { first: IteratorResult<Buffer>; rest: AsyncIterator<Buffer> },
): Promise<void> {
  const writes = new Writes(client, handle, path);
  let sizeWhileOpen: number | null = null;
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
      sizeWhileOpen = sizeOf(await client.fstat(handle)) || null;
    }
  } finally {
    closed = folder.close(handle, client);
  }
  const looked = folder.canStat ? folder.look(path, client) : null;
  await writes.settle(0);
  client.expect(await closed, path);
  let storedSize = looked ? sizeOf(await looked) : sizeWhileOpen;
  // A server that works on several requests at once may have looked too early.
  if (looked && storedSize !== null && storedSize !== size) storedSize = sizeOf(await client.lstat(path));
  if (storedSize !== null && storedSize !== size) {
    throw client.link.error({ code: 'incomplete', path, detail: `${storedSize} / ${size}` });
  }
}

function sizeOf(answer: Attributes | Refusal): number | null {
  return answer instanceof Refusal ? null : answer.size;
}

/** One file's writes, in order and without waiting for each answer. */
class Writes {
  position = 0;
  #settledBytes = 0;
  #chunkBytes: number;
  readonly #unsettled: Write[] = [];
  readonly #startedAt = performance.now();

  constructor(
    private readonly client: SftpClient,
    private readonly handle: Buffer,
    private readonly path: string,
  ) {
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
    const bytesPerTimeout = (this.#settledBytes / (performance.now() - this.#startedAt)) * client.link.timeoutMs;
    if (bytesPerTimeout > 32 * client.writeBytes) this.#chunkBytes = client.writeBytes;
  }
}
