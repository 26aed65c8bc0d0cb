import { createHash, randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, rename, rm, statfs } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { Problem } from '@/lib/model/problem';
import type { GlobalSettings } from '@/lib/model/settings';
import { diskFull } from '../store/errors';
import { syncDirectory } from './sync-directory';

/** Contents that are whole, and safe on disk if large, but that no file holds yet. */
export type Staged = { size: number; sha256: string; bytes: Buffer | null; diskName: string | null };

export type DiskSpace = { freeBytes: number; isLow: boolean };

/** Up to here a row is quicker than a file. */
const mostRowBytes = 32 * 1024;
const spaceCheckEveryMs = 500;

/** While a backup keeps this folder in the data directory, deleted contents go there, since its snapshot may name them. */
export const heldFolderName = 'held-for-backup';

export function payloadPath(dataDir: string, diskName: string): string {
  return join(dataDir, 'payloads', diskName.slice(0, 2), diskName);
}

/** The part of the data directory that holds large contents. */
export class PayloadDisk {
  readonly directory: string;
  readonly #incoming: string;
  #free: { bytes: Promise<number>; readAt: number } | null = null;

  constructor(
    private readonly dataDir: string,
    instance: string,
    private readonly settings: () => Promise<GlobalSettings>,
  ) {
    this.directory = join(dataDir, 'payloads');
    this.#incoming = join(dataDir, 'incoming', `of-${encodeURIComponent(instance)}`);
  }

  pathOf(diskName: string): string {
    return payloadPath(this.dataDir, diskName);
  }

  async space(): Promise<DiskSpace> {
    if (!this.#free || performance.now() - this.#free.readAt > spaceCheckEveryMs) {
      this.#free = { bytes: statfs(this.dataDir).then((disk) => disk.bavail * disk.bsize), readAt: performance.now() };
    }
    const freeBytes = await this.#free.bytes;
    return { freeBytes, isLow: freeBytes < (await this.settings()).storage.minFreeBytes };
  }

  /** Reads the source to its end. If anything fails, nothing is left behind. The source's own errors pass through. */
  async stage(source: AsyncIterable<Uint8Array>, announcedBytes = 0): Promise<Staged> {
    const { maxFileBytes, minFreeBytes } = (await this.settings()).storage;
    const checkRoom = async (totalBytes: number, comingBytes: number): Promise<void> => {
      if (totalBytes > maxFileBytes) throw new Problem('too-large', 'file-too-large', { limitBytes: maxFileBytes });
      if ((await this.space()).freeBytes - comingBytes < minFreeBytes) throw diskFull();
    };
    await checkRoom(announcedBytes, announcedBytes);

    const hash = createHash('sha256');
    const chunks = source[Symbol.asyncIterator]();
    let size = 0;
    const next = async (): Promise<Uint8Array | null> => {
      const { done, value } = await chunks.next();
      if (done) return null;
      size += value.length;
      hash.update(value);
      if (size > Math.min(mostRowBytes, maxFileBytes)) await checkRoom(size, 0);
      return value;
    };

    try {
      const head: Uint8Array[] = [];
      while (size <= mostRowBytes) {
        const chunk = await next();
        if (!chunk) return { size, sha256: hash.digest('hex'), bytes: Buffer.concat(head), diskName: null };
        head.push(chunk);
      }
      const diskName = await this.#writeFile(async function* () {
        yield* head;
        for (let chunk = await next(); chunk; chunk = await next()) yield chunk;
      });
      return { size, sha256: hash.digest('hex'), bytes: null, diskName };
    } catch (error) {
      // Not awaited: a source that is stalled would hold up the refusal.
      chunks.return?.().catch(() => {});
      throw error;
    }
  }

  async #writeFile(chunks: () => AsyncIterable<Uint8Array>): Promise<string> {
    const diskName = randomUUID();
    const unfinished = join(this.#incoming, diskName);
    const path = this.pathOf(diskName);
    try {
      await pipeline(chunks, createWriteStream(unfinished, { mode: 0o600, flush: true, highWaterMark: 1024 ** 2 }));
      if (await mkdir(dirname(path), { recursive: true }))
        await Promise.all([this.dataDir, this.directory].map(syncDirectory));
      await rename(unfinished, path);
      await syncDirectory(dirname(path));
      return diskName;
    } catch (error) {
      await rm(unfinished, { force: true });
      const { code } = error as NodeJS.ErrnoException;
      throw code === 'ENOSPC' || code === 'EDQUOT' ? diskFull() : error;
    }
  }

  /** Never fails: a file that stays behind is swept up later, with those that a crash left. */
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
