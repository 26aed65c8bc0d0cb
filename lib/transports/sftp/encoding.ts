const pastTheEnd = (): RangeError => new RangeError('A field runs past the end of its packet');

/** Reads SSH's data types (RFC 4251, section 5). Reading past the end throws a RangeError. */
export class Reader {
  #offset = 0;

  /** `rest` follows `buffer`, and only `pieces` reads into it. */
  constructor(
    private readonly buffer: Buffer,
    private readonly rest: Buffer[] = [],
  ) {}

  get isAtEnd(): boolean {
    return this.#offset >= this.buffer.length;
  }

  byte(): number {
    return this.buffer.readUInt8(this.#offset++);
  }

  uint32(): number {
    this.#offset += 4;
    return this.buffer.readUInt32BE(this.#offset - 4);
  }

  uint64(): number {
    return this.uint32() * 2 ** 32 + this.uint32();
  }

  bytes(): Buffer {
    const length = this.uint32();
    this.#offset += length;
    if (this.#offset > this.buffer.length) throw pastTheEnd();
    return this.buffer.subarray(this.#offset - length, this.#offset);
  }

  /** The last field, as it lies in memory. */
  pieces(): Buffer[] {
    let left = this.uint32();
    const pieces: Buffer[] = [];
    for (const piece of [this.buffer.subarray(this.#offset), ...this.rest]) {
      if (left > 0 && piece.length > 0) pieces.push(left < piece.length ? piece.subarray(0, left) : piece);
      left -= piece.length;
    }
    if (left > 0) throw pastTheEnd();
    return pieces;
  }

  text(): string {
    return this.bytes().toString();
  }
}

/** A number is a uint32. Text and bytes go with their length before them. */
export type Field = number | string | Buffer;

export function encodedLength(fields: Field[]): number {
  let length = 4 * fields.length;
  for (const field of fields) if (typeof field !== 'number') length += Buffer.byteLength(field);
  return length;
}

/** Gives the offset after the last field. */
export function encodeInto(buffer: Buffer, start: number, fields: Field[]): number {
  let offset = start;
  for (const field of fields) {
    if (typeof field === 'number') {
      offset = buffer.writeUInt32BE(field, offset);
      continue;
    }
    const length = typeof field === 'string' ? buffer.write(field, offset + 4) : field.copy(buffer, offset + 4);
    offset = buffer.writeUInt32BE(length, offset) + length;
  }
  return offset;
}

export function encode(...fields: Field[]): Buffer {
  const buffer = Buffer.alloc(encodedLength(fields));
  encodeInto(buffer, 0, fields);
  return buffer;
}
