import { Malformed } from './failure';

export type Chunks = AsyncIterable<Buffer> | Iterable<Buffer>;

const noBytes: Buffer = Buffer.alloc(0);

/** Lets parsers look ahead in a stream. It never closes its source, so that an outer layer can read on. */
export class ByteReader {
  /** What has been read from the source and not yet taken. */
  buffered = noBytes;
  /** How many bytes have been taken. */
  position = 0;
  readonly #source: AsyncIterator<Buffer> | Iterator<Buffer>;

  constructor(chunks: Chunks) {
    this.#source = Symbol.asyncIterator in chunks ? chunks[Symbol.asyncIterator]() : chunks[Symbol.iterator]();
  }

  /** Buffers at least `count` bytes. False if the stream ends first. */
  async fill(count: number): Promise<boolean> {
    const parts = this.buffered.length > 0 ? [this.buffered] : [];
    let length = this.buffered.length;
    while (length < count) {
      const { done, value } = await this.#source.next();
      if (done) break;
      parts.push(value);
      length += value.length;
    }
    this.buffered = parts.length > 1 ? Buffer.concat(parts) : (parts[0] ?? noBytes);
    return length >= count;
  }

  /** Buffers at least one more byte. */
  async needMore(): Promise<void> {
    if (!(await this.fill(this.buffered.length + 1))) throw new Malformed('The message ends too early.');
  }

  /** Up to `count` of the buffered bytes. */
  take(count: number): Buffer {
    const taken = this.buffered.subarray(0, count);
    this.buffered = this.buffered.subarray(taken.length);
    this.position += taken.length;
    return taken;
  }

  async *rest(): AsyncGenerator<Buffer> {
    while (await this.fill(1)) yield this.take(Infinity);
  }

  /** Reads to the end, where only white space may be left. */
  async expectEnd(): Promise<void> {
    for await (const chunk of this.rest()) {
      if (/[^ \t\r\n]/.test(chunk.toString('latin1')))
        throw new Malformed('There is data after the end of the message.');
    }
  }
}

/** All of something that must be small. */
export async function collect(chunks: Chunks, maxBytes: number): Promise<Buffer> {
  const reader = new ByteReader(chunks);
  if (await reader.fill(maxBytes + 1)) throw new Malformed(`A part of the message is over ${maxBytes} bytes long.`);
  return reader.buffered;
}

export async function drain(chunks: Chunks): Promise<void> {
  for await (const _ of chunks);
}

/** Passes chunks on, and shows each to `observe` first. */
export async function* observed(chunks: Chunks, observe: (chunk: Buffer) => void): AsyncGenerator<Buffer> {
  for await (const chunk of chunks) {
    observe(chunk);
    yield chunk;
  }
}
