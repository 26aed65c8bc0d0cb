import type { PayloadDisk, Staged } from '@/db/payloads/disk';
import type { SourceFile } from '@/lib/transports/transport';
import { pathOf } from './source-path';

type Partial = { version: string; staged: Staged };

function versionOf({ version, rangeVersion }: SourceFile): string | null {
  return rangeVersion ?? version;
}

/**
 * The beginnings of downloads whose link broke. No record names them, so after a restart, or a day, housekeeping
 * removes them and the download starts again.
 */
export class Partials {
  readonly #byPath = new Map<string, Partial>();

  constructor(private readonly disk: PayloadDisk) {}

  /** The caller must `keep` or discard what it gets. */
  take(file: SourceFile): Staged | null {
    const partial = this.#byPath.get(pathOf(file));
    if (!partial) return null;
    this.#byPath.delete(pathOf(file));
    if (partial.version === versionOf(file)) return partial.staged;
    void this.disk.discard(partial.staged);
    return null;
  }

  canKeep(file: SourceFile): boolean {
    return versionOf(file) !== null;
  }

  keep(file: SourceFile, staged: Staged): void {
    this.#byPath.set(pathOf(file), { version: versionOf(file) as string, staged });
  }

  discardAll(): void {
    for (const { staged } of this.#byPath.values()) void this.disk.discard(staged);
    this.#byPath.clear();
  }
}
