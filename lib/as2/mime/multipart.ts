import { randomUUID } from 'node:crypto';
import { type ByteReader, collect } from '../byte-reader';
import { Malformed } from '../failure';
import { structureLimits } from '../limits';
import type { Parameterized } from './headers';

const carriageReturn = 0x0d;
/** What may follow the boundary on its line. A line that goes on in any other way is content. */
const lineRest = /^(?:--(?=[ \t\r\n]|$)|[ \t]{0,64}\r?\n)/;
const lineRestBytes = 66;

export function newBoundary(): string {
  return `----=_Part_${randomUUID().replaceAll('-', '')}`;
}

/** Reads the parts of a multipart body in turn, each exactly as it arrived. */
export class MultipartReader {
  /** The closing boundary has been read. */
  isClosed = false;
  readonly #delimiter: Buffer;
  /** Where boundary lines end in a bare LF, a CR before a boundary belongs to the part. */
  #usesCrlf = true;

  private constructor(
    private readonly reader: ByteReader,
    boundary: string,
  ) {
    this.#delimiter = Buffer.from(`\n--${boundary}`, 'latin1');
  }

  /** Passes over the preamble. */
  static async open(reader: ByteReader, { parameters }: Parameterized): Promise<MultipartReader> {
    const boundary = parameters.get('boundary');
    if (!boundary || boundary.length > 256) throw new Malformed('A multipart body names no usable boundary.');
    const parts = new MultipartReader(reader, boundary);
    // The first boundary needs no line end before it.
    reader.buffered = Buffer.concat([Buffer.from('\n'), reader.buffered]);
    await collect(parts.next(), structureLimits.preambleBytes);
    return parts;
  }

  /** The next part with its headers. Read it to its end before asking for another. */
  async *next(): AsyncGenerator<Buffer> {
    if (this.isClosed) throw new Malformed('A multipart body lacks a part.');
    const { reader } = this;
    const heldBytes = 1 + this.#delimiter.length + lineRestBytes;
    for (;;) {
      const isLast = !(await reader.fill(2 * heldBytes));
      const found = this.#find(isLast ? Infinity : reader.buffered.length - heldBytes);
      if (found) {
        const hasReturn = this.#usesCrlf && reader.buffered[found.at - 1] === carriageReturn;
        const last = reader.take(found.at + this.#delimiter.length + found.rest.length);
        this.isClosed = found.rest === '--';
        this.#usesCrlf = found.rest.endsWith('\r\n');
        yield last.subarray(0, found.at - Number(hasReturn));
        return;
      }
      if (isLast) throw new Malformed('A multipart body has no closing boundary.');
      yield reader.take(reader.buffered.length - heldBytes);
    }
  }

  #find(lastStart: number): { at: number; rest: string } | undefined {
    const { buffered } = this.reader;
    for (let at = buffered.indexOf(this.#delimiter); at >= 0 && at <= lastStart; ) {
      const end = at + this.#delimiter.length;
      const rest = lineRest.exec(buffered.toString('latin1', end, end + lineRestBytes));
      if (rest) return { at, rest: rest[0] };
      at = buffered.indexOf(this.#delimiter, end);
    }
    return undefined;
  }
}
