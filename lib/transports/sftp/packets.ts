import { encodedLength, encodeInto, type Field } from './encoding';

const batchBytes = 64 * 1024;
/** OpenSSH's limit, with room to spare. */
const longestPacketBytes = 1024 ** 2;

/** Gathers the requests of one turn of the event loop, so that they are encrypted and written together. */
export class PacketWriter {
  #buffer: Buffer | null = null;
  #length = 0;
  #isFlushDue = false;

  /** `write` returns true if it has finished with the bytes, so that their buffer can be used again. */
  constructor(private readonly write: (bytes: Buffer) => boolean) {}

  /** Copies the fields, so the caller may change them afterwards. */
  add(type: number, id: number, fields: Field[]): void {
    const length = 9 + encodedLength(fields);
    if (this.#buffer && this.#length + length > this.#buffer.length) {
      this.#flush();
      if (length > (this.#buffer?.length ?? 0)) this.#buffer = null;
    }
    this.#buffer ??= Buffer.allocUnsafeSlow(Math.max(length, batchBytes));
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

  #flush(): void {
    if (!this.#buffer || this.#length === 0) return;
    if (!this.write(this.#buffer.subarray(0, this.#length))) this.#buffer = null;
    this.#length = 0;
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
      if (this.#neededBytes > longestPacketBytes) throw notSftp(bytes.subarray(offset));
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
