import { createHash, hash, randomUUID } from 'node:crypto';
import { mkdir, rename, rm, statfs } from 'node:fs/promises';
import { join } from 'node:path';
import { countStreamed } from '@/lib/disk/garbage';
import { callsFor, smallFileBytes } from '@/lib/disk/system-calls';
import { Problem } from '@/lib/model/problem';
import { type Head, headBytes } from '@/lib/model/routes';
import type { GlobalSettings } from '@/lib/model/settings';
import { diskFull } from '../store/errors';
import { headOnDisk } from './head-on-disk';
import { PayloadShard, payloadPath } from './shard';
import { writeDurably, writeWhole } from './write-file';
import { writeUncached } from './write-uncached';

/** Complete contents, flushed to disk if large, that no file record refers to yet. `head` is what routes look at. */
export type Staged = { size: number; sha256: string; head: Head; bytes: Buffer | null; diskName: string | null };

type Written = { size: number; sha256: string; diskName: string };

/** `room` stands in for the settings' limits. `dropsHead` spares memory where no route is expected to look inside. */
type StageOptions = { room?: Storage; dropsHead?: boolean };

export type DiskSpace = { freeBytes: number; isLow: boolean };

/** Up to here a row is quicker than a file. */
const maxRowBytes = 32 * 1024;
/** A smaller file stays in the system's cache, from which it is often forwarded at once. */
const uncachedFromBytes = 64 * 1024 ** 2;
const spaceCheckEveryMs = 500;

/** While a backup keeps this folder in the data directory, deleted contents go there, since its snapshot may name them. */
export const heldFolderName = 'held-for-backup';

/** Where an instance streams contents until they are whole. */
export function incomingPath(dataDir: string, instance: string): string {
  return join(dataDir, 'incoming', `of-${encodeURIComponent(instance)}`);
}

export type Storage = GlobalSettings['storage'];

export function stagedRow(bytes: Buffer): Staged {
  return { size: bytes.length, sha256: hash('sha256', bytes), head: bytes, bytes, diskName: null };
}

function checkSizeAndSpace({ maxFileBytes, minFreeBytes }: Storage, fileBytes: number, freeBytes: number): void {
  if (fileBytes > maxFileBytes) throw new Problem('too-large', 'file-too-large', { limitBytes: maxFileBytes });
  if (freeBytes < minFreeBytes) throw diskFull();
}

/** The part of the data directory that holds large contents. */
export class PayloadDisk {
  readonly directory: string;
  readonly #incoming: string;
  #free: { bytes: Promise<number>; readAt: number } | null = null;
  #shard: PayloadShard | null = null;

  constructor(
    private readonly dataDir: string,
    instance: string,
    private readonly settings: () => Promise<GlobalSettings>,
    /** True if the database is on the same disk. Synchronous calls to it then add no new way to hang. */
    readonly isLocal = false,
  ) {
    this.directory = join(dataDir, 'payloads');
    this.#incoming = incomingPath(dataDir, instance);
  }

  pathOf(diskName: string): string {
    return payloadPath(this.dataDir, diskName);
  }

  #freeBytes(): Promise<number> {
    if (!this.#free || performance.now() - this.#free.readAt > spaceCheckEveryMs) {
      this.#free = { bytes: statfs(this.dataDir).then((disk) => disk.bavail * disk.bsize), readAt: performance.now() };
    }
    return this.#free.bytes;
  }

  async space(): Promise<DiskSpace> {
    const freeBytes = await this.#freeBytes();
    return { freeBytes, isLow: freeBytes < (await this.settings()).storage.minFreeBytes };
  }

  /** Reads the source to its end. If anything fails, nothing is left behind. The source's own errors pass through. */
  async stage(source: AsyncIterable<Uint8Array>, expectedBytes = 0, options: StageOptions = {}): Promise<Staged> {
    const storage = options.room ?? (await this.settings()).storage;
    checkSizeAndSpace(storage, expectedBytes, (await this.#freeBytes()) - expectedBytes);
    const chunks = source[Symbol.asyncIterator]();
    try {
      const start: Uint8Array[] = [];
      let size = 0;
      while (size <= smallFileBytes) {
        const { done, value } = await chunks.next();
        if (done) break;
        start.push(value);
        size += value.length;
        checkSizeAndSpace(storage, size, Infinity);
      }
      if (size <= maxRowBytes) return stagedRow(Buffer.concat(start));
      const head = options.dropsHead && this.isLocal ? null : Buffer.concat(start, Math.min(size, headBytes));
      const file = await (size <= smallFileBytes
        ? this.#writeWhole(start, size)
        : this.#writeStream(start, chunks, storage, expectedBytes));
      return { ...file, bytes: null, head: head ?? headOnDisk(this.pathOf(file.diskName)) };
    } catch (error) {
      // Not awaited: a source that is stalled would hold up the refusal.
      chunks.return?.().catch(() => {});
      throw error;
    }
  }

  async #writeWhole(chunks: Uint8Array[], size: number): Promise<Written> {
    const sha256 = chunks.reduce((digest, chunk) => digest.update(chunk), createHash('sha256')).digest('hex');
    const diskName = await this.#store((path) => writeWhole(callsFor(size, this.isLocal), path, chunks));
    return { size, sha256, diskName };
  }

  async #writeStream(
    start: Uint8Array[],
    rest: AsyncIterator<Uint8Array>,
    storage: Storage,
    expectedBytes: number,
  ): Promise<Written> {
    const digest = createHash('sha256');
    const freeBytes = (): Promise<number> => this.#freeBytes();
    let size = 0;
    async function* counted(): AsyncIterable<Uint8Array> {
      let next: IteratorResult<Uint8Array> = { value: Buffer.concat(start.splice(0)) };
      for (; !next.done; next = await rest.next()) {
        size += next.value.length;
        checkSizeAndSpace(storage, size, await freeBytes());
        digest.update(next.value);
        countStreamed(next.value.length);
        yield next.value;
      }
    }
    const write = this.isLocal && expectedBytes >= uncachedFromBytes ? writeUncached : writeDurably;
    const unfinished = join(this.#incoming, randomUUID());
    try {
      // Other instances remove this folder if they consider this one dead.
      await mkdir(this.#incoming, { recursive: true });
      await write(unfinished, counted());
      const diskName = await this.#store((path) => rename(unfinished, path));
      return { size, sha256: digest.digest('hex'), diskName };
    } catch (error) {
      await rm(unfinished, { force: true });
      throw this.#failure(error);
    }
  }

  /** `put` makes a flushed file at the path. Answers with its name, once that is durable too. */
  async #store(put: (path: string) => Promise<void>): Promise<string> {
    if (!this.#shard?.isCurrent) this.#shard = new PayloadShard(this.dataDir);
    const shard = this.#shard;
    const diskName = shard.newDiskName();
    try {
      await shard.created;
      await put(this.pathOf(diskName));
      await shard.flush();
      return diskName;
    } catch (error) {
      this.#shard = null;
      await this.discard({ diskName });
      throw this.#failure(error);
    }
  }

  #failure(error: unknown): unknown {
    this.#free = null;
    const { code } = error as NodeJS.ErrnoException;
    return code === 'ENOSPC' || code === 'EDQUOT' ? diskFull() : error;
  }

  /** Never fails: housekeeping removes a leftover file later, as it does after a crash. */
  async discard({ diskName }: Pick<Staged, 'diskName'>): Promise<void> {
    if (!diskName) return;
    const path = this.pathOf(diskName);
    await rename(path, join(this.dataDir, heldFolderName, diskName))
      .catch(() => rm(path, { force: true }))
      .catch(() => {});
  }

  async clearUnfinished(): Promise<void> {
    await rm(this.#incoming, { recursive: true, force: true });
    await mkdir(this.#incoming, { recursive: true });
  }
}
