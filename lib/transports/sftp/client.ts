import type { ClientChannel } from 'ssh2';
import type { Cause } from '@/lib/model/cause';
import type { TransportError } from '@/lib/model/transport-error';
import { Pace } from '@/lib/net/pace';
import { gatherWrites } from '@/lib/net/sockets';
import { type Field, Reader } from './encoding';
import type { Link } from './link';
import { PacketSplitter, PacketWriter } from './packets';
import { Pending } from './pending';
import { type Attributes, type Data, type FolderEntry, Refusal, type Reply, readReply, replies } from './replies';

type Answer<T> = Promise<T | Refusal>;

/** The most data in one request that every server must take. */
export const safeChunkBytes = 32 * 1024;
const longestChunkBytes = 255 * 1024;
const protocolVersion = 3;
export const openFlags = {
  read: 0x01,
  update: 0x01 | 0x02,
  replace: 0x02 | 0x08 | 0x10,
  createNew: 0x02 | 0x08 | 0x10 | 0x20,
} as const;

/**
 * SFTP version 3 (draft-ietf-secsh-filexfer-02) on an ssh2 channel. ssh2's own SFTP client encrypts and writes each
 * request by itself, and decodes names so that one that is not UTF-8 cannot be told from one that is.
 *
 * Requests go out in the order of the calls. One rejects only when the channel ends, and may be left unawaited.
 */
export class SftpClient {
  extensions = new Set<string>();
  readBytes = safeChunkBytes;
  writeBytes = safeChunkBytes;
  #lastId = 0;
  #failure: TransportError | null = null;
  readonly #pending = new Map<number, Pending>();
  readonly #writer: PacketWriter;
  readonly #forgetLink: () => void;

  constructor(
    readonly link: Link,
    private readonly channel: ClientChannel,
    /** Whether the link ends with this channel. For a spare one that is so only from its start until it leaves. */
    private isVital = true,
  ) {
    this.#writer = new PacketWriter((bytes, done) => {
      if (link.failure) return;
      gatherWrites(link.socket);
      channel.write(bytes, () => {
        done();
        link.flushIfLong();
      });
    });
    const pace = new Pace(link.timeoutMs);
    const splitter = new PacketSplitter((packet, moreData) => this.#receive(new Reader(packet, moreData)));
    channel.on('data', (chunk: Buffer) => {
      if (pace.countBytes(chunk.length)) link.watchdog.progress();
      try {
        splitter.push(chunk);
      } catch (error) {
        this.#end({ code: 'protocol', detail: (error as Error).message });
      }
    });
    for (const event of ['end', 'close', 'error']) channel.on(event, () => this.#end());
    this.#forgetLink = link.onEnd((failure) => this.#rejectAll(failure));
  }

  /** The first request. It and its answer have the version where all others have their id. */
  async start(): Promise<void> {
    this.#lastId = protocolVersion - 1;
    this.extensions = this.expect(await this.#request(1, [], replies.version));
    // The channel may have ended right behind its answer.
    if (this.#failure) throw this.#failure;
    this.isVital = true;
    if (!this.extensions.has('limits@openssh.com')) return;
    const adopt = (limits: { readBytes: number; writeBytes: number } | Refusal): void => {
      if (limits instanceof Refusal) return;
      this.readBytes = Math.min(limits.readBytes || safeChunkBytes, longestChunkBytes);
      this.writeBytes = Math.min(limits.writeBytes || safeChunkBytes, longestChunkBytes);
    };
    this.#request(200, ['limits@openssh.com'], replies.limits).then(adopt, () => {});
  }

  /** Closes this channel alone. */
  leave(): void {
    this.isVital = false;
    this.#end();
  }

  open(path: string, flags: number): Answer<Buffer> {
    return this.#request(3, [this.#encoded(path), flags, 0], replies.handle);
  }

  close(handle: Buffer): Answer<null> {
    return this.#request(4, [handle], replies.status);
  }

  read(handle: Buffer, position: number, length: number): Answer<Data> {
    return this.#request(5, [handle, Math.floor(position / 2 ** 32), position >>> 0, length], replies.data);
  }

  write(handle: Buffer, position: number, data: Buffer): Answer<null> {
    return this.#request(6, [handle, Math.floor(position / 2 ** 32), position >>> 0, data], replies.status);
  }

  lstat(path: string): Answer<Attributes> {
    return this.#request(7, [this.#encoded(path)], replies.attributes);
  }

  fstat(handle: Buffer): Answer<Attributes> {
    return this.#request(8, [handle], replies.attributes);
  }

  openFolder(path: string): Answer<Buffer> {
    return this.#request(11, [this.#encoded(path)], replies.handle);
  }

  readFolder(handle: Buffer): Answer<FolderEntry[]> {
    return this.#request(12, [handle], replies.entries);
  }

  remove(path: string): Answer<null> {
    return this.#request(13, [this.#encoded(path)], replies.status);
  }

  makeFolder(path: string): Answer<null> {
    return this.#request(14, [this.#encoded(path), 0], replies.status);
  }

  stat(path: string): Answer<Attributes> {
    return this.#request(17, [this.#encoded(path)], replies.attributes);
  }

  rename(from: string, to: string): Answer<null> {
    return this.#request(18, [this.#encoded(from), this.#encoded(to)], replies.status);
  }

  posixRename(from: string, to: string): Answer<null> {
    return this.#request(200, ['posix-rename@openssh.com', this.#encoded(from), this.#encoded(to)], replies.status);
  }

  /** Throws a refusal as the cause that it stands for. */
  expect<T>(answer: T | Refusal, path?: string): T {
    if (answer instanceof Refusal) throw this.error(answer, path);
    return answer;
  }

  error(refusal: Refusal, path?: string): TransportError {
    return this.link.error({ ...refusal.cause, path });
  }

  #encoded(path: string): Field {
    return this.link.codec?.encode(path) ?? path;
  }

  #end(cause: Cause = { code: 'connection-lost' }): void {
    if (this.isVital) {
      this.link.end(cause);
      return;
    }
    if (this.#pending.size > 0) this.link.watchdog.end();
    this.#rejectAll(this.link.error(cause));
    this.#forgetLink();
    this.channel.close();
  }

  #rejectAll(failure: TransportError): void {
    this.#failure ??= failure;
    for (const pending of this.#pending.values()) pending.reject(failure);
    this.#pending.clear();
  }

  #request<T>(type: number, fields: Field[], reply: Reply<T>): Answer<T> {
    const pending = new Pending(reply);
    const failure = this.link.failure ?? this.#failure;
    if (failure) pending.reject(failure);
    else {
      this.#lastId = (this.#lastId + 1) >>> 0;
      this.#writer.add(type, this.#lastId, fields);
      if (this.#pending.set(this.#lastId, pending).size === 1) this.link.watchdog.begin();
    }
    return pending.answer as Answer<T>;
  }

  #receive(reader: Reader): void {
    const type = reader.byte();
    const id = reader.uint32();
    const pending = this.#pending.get(id);
    if (!pending) throw new Error(type === replies.version.type ? `SFTP version ${id}` : 'SFTP answer to no request');
    pending.resolve(readReply(type, reader, pending.reply));
    this.#pending.delete(id);
    if (this.#pending.size > 0) return;
    this.link.watchdog.end();
    this.#writer.rest();
  }
}
