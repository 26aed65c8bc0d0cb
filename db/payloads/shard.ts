import { randomUUID } from 'node:crypto';
import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { coalesced } from '@/lib/disk/coalesced';
import { syncDirectory } from '@/lib/disk/sync-directory';

const currentForMs = 250;

export function payloadPath(dataDir: string, diskName: string): string {
  return join(dataDir, 'payloads', diskName.slice(0, 2), diskName);
}

/** One of the 256 folders in `payloads`, picked at random. Files that arrive together share it, and its flushes. */
export class PayloadShard {
  /** Resolves when the folder exists, and would after a power cut. */
  readonly created: Promise<void>;
  /** Makes the names that were put in it durable. */
  readonly flush: () => Promise<void>;
  readonly #prefix = randomUUID().slice(0, 2);
  readonly #pickedAt = performance.now();

  constructor(dataDir: string) {
    const folder = dirname(payloadPath(dataDir, this.#prefix));
    this.created = mkdir(folder, { recursive: true }).then(async (isNew) => {
      if (isNew) await Promise.all([dataDir, dirname(folder)].map(syncDirectory));
    });
    this.flush = coalesced(() => syncDirectory(folder));
  }

  get isCurrent(): boolean {
    return performance.now() - this.#pickedAt < currentForMs;
  }

  newDiskName(): string {
    return this.#prefix + randomUUID().slice(2);
  }
}
