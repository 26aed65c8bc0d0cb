import { randomUUID } from 'node:crypto';
import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { coalesced } from '@/lib/disk/coalesced';
import { syncDirectory } from '@/lib/disk/sync-directory';

const inUseForMs = 250;

export function payloadPath(dataDir: string, diskName: string): string {
  return join(dataDir, 'payloads', diskName.slice(0, 2), diskName);
}

/** One of the 256 folders in `payloads`, picked at random. Files that come together go into it, and share its flushes. */
export class PayloadShard {
  /** Resolves when the folder exists, and would after a power cut. */
  readonly made: Promise<void>;
  /** Makes the names that were put in it durable. */
  readonly flush: () => Promise<void>;
  readonly #prefix = randomUUID().slice(0, 2);
  readonly #pickedAt = performance.now();

  constructor(dataDir: string) {
    const folder = dirname(payloadPath(dataDir, this.#prefix));
    this.made = mkdir(folder, { recursive: true }).then(async (isNew) => {
      if (isNew) await Promise.all([dataDir, dirname(folder)].map(syncDirectory));
    });
    this.flush = coalesced(() => syncDirectory(folder));
  }

  get isInUse(): boolean {
    return performance.now() - this.#pickedAt < inUseForMs;
  }

  newDiskName(): string {
    return this.#prefix + randomUUID().slice(2);
  }
}
