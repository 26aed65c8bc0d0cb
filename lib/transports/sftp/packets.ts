import { encodedLength, encodeInto, type Field } from './encoding';

const batchBytes = 64 * 1024;
/** OpenSSH's limit. */
const longestRequestBytes = 256 * 1024;
const longestReplyBytes = 4 * longestRequestBytes;

/** Gathers the requests of one turn of the event loop, so that they are encrypted and written together. */
export class PacketWriter {
  #buffer: Buffer | null = null;
  #length = 0;
  #isFlushDue = false;
  /** Used again, because a new buffer for each write keeps the garbage collector busy through a large file. */
  #spares: Buffer[] = [];

  /** `write` calls `done` when it has finished with the bytes. */
  constructor(private readonly write: (bytes: Buffer, done: () => void) => void) {}

  /** Copies the fields, so the caller may change them afterwards. */
  add(type: number, id: number, fields: Field[]): void {
    const length = 9 + encodedLength(fields);
    if (this.#length + length > batchBytes) this.#flush();
    this.#buffer ??= this.#bufferFor(length);
    this.#buffer.writeUInt32BE(length - 4, this.#length);
    this.#buffer[this.#length + 4] = type;
    this.#buffer.writeUInt32BE(id, this.#length + 5);
    this.#length = encodeInto(this.#buffer, this.#length + 9, fields);
    if (this.#isFlushDue) return;
    this.#isFlushDue = true;
    setImmediate(() => {
      this.#isFlushDue = false;
      this.#flush();
    });
  }

  /** Gives up its memory, all but one small buffer. */
  rest(): void {
    this.#spares = this.#spares.filter(({ length }) => length === batchBytes).slice(0, 1);
  }

  #bufferFor(length: number): Buffer {
    const index = this.#spares.findIndex((spare) => spare.length >= length);
    return (
      (index >= 0 && this.#spares.splice(index, 1)[0]) ||
      Buffer.allocUnsafeSlow(length > batchBytes ? longestRequestBytes : batchBytes)
    );
  }

  #flush(): void {
    const buffer = this.#buffer;
    if (!buffer) return;
    const bytes = buffer.subarray(0, this.#length);
    this.#buffer = null;
    this.#length = 0;
    this.write(bytes, () => this.#spares.push(buffer));
  }
}

/** Past its type, id and length, a packet of this type is a file's data. */
const dataPacket = { type: 103, headBytes: 13 };

/** Cuts a stream into packets, without their length. One that spans chunks is joined, all but a file's data. */
export class PacketSplitter {
  #chunks: Buffer[] = [];
  #heldBytes = 0;
  #neededBytes = 4;

  constructor(private readonly onPacket: (packet: Buffer, moreData?: Buffer[]) => void) {}

  push(chunk: Buffer): void {
    let offset = 0;
    while (this.#heldBytes > 0 && offset < chunk.length) {
      const piece = chunk.subarray(offset, offset + this.#neededBytes - this.#heldBytes);
      offset += piece.length;
      this.#hold(piece);
    }
    while (offset < chunk.length) {
      const end = offset + sizeOfPacket(chunk, offset);
      if (end > chunk.length) this.#begin(chunk.subarray(offset));
      else this.onPacket(chunk.subarray(offset + 4, end));
      offset = end;
    }
  }

  #begin(start: Buffer): void {
    this.#chunks = [start];
    this.#heldBytes = start.length;
    this.#neededBytes = sizeOfPacket(start, 0);
  }

  #hold(piece: Buffer): void {
    const hadLength = this.#heldBytes >= 4;
    this.#chunks.push(piece);
    this.#heldBytes += piece.length;
    if (this.#heldBytes < this.#neededBytes) return;
    const [first, ...rest] = this.#chunks.splice(0) as [Buffer, ...Buffer[]];
    this.#heldBytes = 0;
    if (!hadLength) this.push(Buffer.concat([first, ...rest]));
    else if (first[4] === dataPacket.type && first.length >= dataPacket.headBytes)
      this.onPacket(first.subarray(4), rest);
    else this.onPacket(Buffer.concat([first, ...rest]).subarray(4));
  }
}

/** With its length. Until all of that has come, it is the four bytes of the length. */
function sizeOfPacket(bytes: Buffer, offset: number): number {
  const size = bytes.length - offset < 4 ? 4 : 4 + bytes.readUInt32BE(offset);
  if (size > longestReplyBytes) throw notSftp(bytes.subarray(offset));
  return size;
}

/** Most often the account's shell has printed something, and its words tell the operator what is wrong. */
function notSftp(bytes: Buffer): Error {
  return new Error(`Not an SFTP packet: ${JSON.stringify(bytes.toString('utf8', 0, 200))}`);
}
