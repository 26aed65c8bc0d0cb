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

/** Cuts a stream into packets, without their length. Only a packet that spans chunks is copied, and only once. */
export class PacketSplitter {
  #chunks: Buffer[] = [];
  #heldBytes = 0;
  #neededBytes = 4;

  constructor(private readonly onPacket: (packet: Buffer) => void) {}

  push(chunk: Buffer): void {
    this.#chunks.push(chunk);
    this.#heldBytes += chunk.length;
    if (this.#heldBytes < this.#neededBytes) return;
    const bytes = this.#chunks.length === 1 ? chunk : Buffer.concat(this.#chunks, this.#heldBytes);
    let offset = 0;
    for (;;) {
      this.#neededBytes = bytes.length - offset < 4 ? 4 : 4 + bytes.readUInt32BE(offset);
      if (this.#neededBytes > longestReplyBytes) throw notSftp(bytes.subarray(offset));
      if (bytes.length - offset < this.#neededBytes) break;
      this.onPacket(bytes.subarray(offset + 4, offset + this.#neededBytes));
      offset += this.#neededBytes;
    }
    this.#heldBytes = bytes.length - offset;
    this.#chunks = this.#heldBytes > 0 ? [bytes.subarray(offset)] : [];
  }
}

/** Most often the account's shell has printed something, and its words tell the operator what is wrong. */
function notSftp(bytes: Buffer): Error {
  return new Error(`Not an SFTP packet: ${JSON.stringify(bytes.toString('utf8', 0, 200))}`);
}
