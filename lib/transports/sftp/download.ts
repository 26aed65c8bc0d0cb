import { openFlags } from './client';
import type { RemoteFolder } from './remote-folder';
import { type Attributes, type Data, Refusal, statusCodes } from './replies';

type Read = { answer: Promise<Data | Refusal>; position: number; length: number };

const mostReads = 128;

/**
 * Yields a file's bytes until the server says that there are no more, and returns its state after that, where the
 * server tells it. A small file takes two round trips: open; then read, the read that meets the end, and stat together.
 */
export async function* download(
  folder: RemoteFolder,
  path: string,
  expectedBytes: number | null,
  from: number,
): AsyncGenerator<Buffer, Attributes | null> {
  const { client, memory } = folder;
  const windowBytes = folder.windowFor(expectedBytes ?? 0);
  const reservedBytes = Math.min(expectedBytes ?? windowBytes, windowBytes);
  await memory.take(reservedBytes);
  try {
    const handle = await folder.open(() => client.open(path, openFlags.read));
    if (handle instanceof Refusal) throw await folder.explain(handle, path);
    try {
      const reads = new Reads(folder, handle, path, Math.max(expectedBytes ?? 0, from), windowBytes, from);
      for (let pieces = await reads.next(); pieces.length > 0; pieces = await reads.next())
        for (const piece of pieces) yield piece;
      const found = await reads.stateAtEnd();
      return found instanceof Refusal ? null : found;
    } finally {
      folder.close(handle);
    }
  } finally {
    memory.give(reservedBytes);
  }
}

/** One file's reads, in order and without waiting for each answer. */
class Reads {
  #askedBytes: number;
  #receivedBytes: number;
  #chunkBytes: number;
  /** Asked for along with the read that should meet the end. Any read after it makes it stale. */
  #state: Promise<Attributes | Refusal> | null = null;
  readonly #pending: Read[] = [];

  constructor(
    private readonly folder: RemoteFolder,
    private readonly handle: Buffer,
    private readonly path: string,
    private expectedBytes: number,
    private readonly windowBytes: number,
    from: number,
  ) {
    this.#askedBytes = from;
    this.#receivedBytes = from;
    this.#chunkBytes = folder.client.readBytes;
  }

  /** Empty at the end of the file. */
  async next(): Promise<Buffer[]> {
    const { path } = this;
    const { client } = this.folder;
    this.#askAhead();
    const { answer, position, length } = this.#pending.shift() as Read;
    const reply = await answer;
    if (reply instanceof Refusal && reply.status === statusCodes.endOfFile) return [];
    const pieces = client.expect(reply, path).take();
    const size = pieces.reduce((sum, piece) => sum + piece.length, 0);
    if (size > length) throw client.link.error({ code: 'protocol', path });
    this.#receivedBytes += size;
    // There is more than the server had said. How much is unknown, so the guess doubles.
    if (this.#receivedBytes > this.expectedBytes) this.expectedBytes = 2 * this.#receivedBytes;
    if (size > 0 && size < length) {
      this.#pending.unshift(this.#ask(position + size, length - size));
      this.#chunkBytes = Math.min(this.#chunkBytes, Math.max(size, 4096));
    }
    return pieces;
  }

  stateAtEnd(): Promise<Attributes | Refusal> {
    return this.#state ?? this.#askState();
  }

  /** By name where it may. rclone opens a file at its first read, and describes the handle as the file was before. */
  #askState(): Promise<Attributes | Refusal> {
    return this.folder.canStat ? this.folder.look(this.path) : this.folder.client.fstat(this.handle);
  }

  #askAhead(): void {
    const hasRoom = (): boolean =>
      this.#askedBytes - this.#receivedBytes < this.windowBytes && this.#pending.length < mostReads;
    while (this.#askedBytes <= this.expectedBytes && hasRoom()) {
      const isLast = this.#askedBytes === this.expectedBytes;
      const length = isLast ? this.#chunkBytes : Math.min(this.#chunkBytes, this.expectedBytes - this.#askedBytes);
      this.#pending.push(this.#ask(this.#askedBytes, length));
      this.#askedBytes += length;
      // Only OpenSSH is known to take requests in order. Elsewhere the look could overtake the reads.
      if (isLast && this.folder.client.extensions.has('limits@openssh.com')) this.#state = this.#askState();
    }
  }

  #ask(position: number, length: number): Read {
    this.#state = null;
    return { answer: this.folder.client.read(this.handle, position, length), position, length };
  }
}
