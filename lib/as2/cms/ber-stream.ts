import { ByteReader } from '../byte-reader';
import { structureLimits } from '../limits';
import { fromBase64 } from '../mime/transfer-encoding';
import { constructed, type Element, firstElement, type Header, headerAt, notCms, tags } from './ber';

/** Reads a CMS structure whose content may be of any size. It goes by lengths, and never searches for an end mark. */
export class BerStream {
  /** Where each open element ends. Null for one that has an end mark. */
  readonly #ends: (number | null)[] = [];

  private constructor(private readonly reader: ByteReader) {}

  /** The first byte tells binary from base64, since senders label either one wrongly or not at all. */
  static async open(body: ByteReader): Promise<BerStream> {
    await body.fill(1);
    return new BerStream(body.buffered[0] === tags.sequence ? body : new ByteReader(fromBase64(body.rest())));
  }

  async peek(): Promise<Header> {
    for (;;) {
      const header = headerAt(this.reader.buffered, 0);
      if (header) return header;
      await this.reader.needMore();
    }
  }

  async enter(tag: number): Promise<void> {
    const header = await this.peek();
    if (header.tag !== tag) throw notCms();
    this.#enter(header);
  }

  /** The next element, which must be small. */
  async element(): Promise<Element> {
    const { size, length } = await this.peek();
    const wanted = Math.min(size + (length ?? Infinity), structureLimits.cmsBytes);
    await this.reader.fill(wanted);
    const element = firstElement(this.reader.buffered.subarray(0, wanted));
    this.reader.take(element.bytes.length);
    return element;
  }

  /** The bytes of the next element, a string in one piece or in chunks. Small chunks are joined. */
  async *octets(tag: number): AsyncGenerator<Buffer> {
    const { reader } = this;
    const depth = this.#ends.length;
    let isFirst = true;
    let leftBytes = 0;
    let pieces: Buffer[] = [];
    while (isFirst || leftBytes > 0 || this.#ends.length > depth) {
      const header = leftBytes > 0 ? undefined : headerAt(reader.buffered, 0);
      if (leftBytes > 0 && reader.buffered.length > 0) {
        const piece = reader.take(leftBytes);
        pieces.push(piece);
        leftBytes -= piece.length;
      } else if (leftBytes === 0 && !isFirst && this.#leaveIfEnded(header)) continue;
      else if (header) {
        if ((header.tag & ~constructed) !== (isFirst ? tag : tags.octets)) throw notCms();
        isFirst = false;
        if (header.tag & constructed) this.#enter(header);
        else {
          reader.take(header.size);
          leftBytes = header.length as number;
        }
      } else {
        yield joined(pieces);
        pieces = [];
        await reader.needMore();
      }
    }
    yield joined(pieces);
  }

  /** Reads the ends of all open elements. Only a line end may follow. */
  async finish(): Promise<void> {
    for (let extras = 0; this.#ends.length > 0; ) {
      if (this.#leaveIfEnded(this.#ends.at(-1) === null ? await this.peek() : undefined)) continue;
      // An envelope may end with unprotected attributes.
      if (extras++ > 0 || (await this.element()).tag !== tags.context0 + 1) throw notCms();
    }
    await this.reader.expectEnd();
  }

  #enter({ size, length }: Header): void {
    if (this.#ends.length >= structureLimits.berDepth) throw notCms();
    this.reader.take(size);
    this.#ends.push(length === null ? null : this.reader.position + length);
  }

  #leaveIfEnded(next: Header | undefined): boolean {
    const end = this.#ends.at(-1) as number | null;
    if (end !== null && this.reader.position > end) throw notCms();
    if (end === null ? next?.tag !== tags.end : this.reader.position < end) return false;
    if (end === null) this.reader.take(2);
    this.#ends.pop();
    return true;
  }
}

function joined(pieces: Buffer[]): Buffer {
  return pieces.length === 1 ? (pieces[0] as Buffer) : Buffer.concat(pieces);
}
