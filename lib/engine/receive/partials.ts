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
  readonly #byPort = new Map<string, Map<string, Partial>>();

  constructor(private readonly disk: PayloadDisk) {}

  /** The caller must `keep` or discard what it gets. */
  take(portId: string, file: SourceFile): Staged | null {
    const partials = this.#byPort.get(portId);
    const partial = partials?.get(pathOf(file));
    if (!partials || !partial) return null;
    partials.delete(pathOf(file));
    if (partials.size === 0) this.#byPort.delete(portId);
    if (partial.version === versionOf(file)) return partial.staged;
    void this.disk.discard(partial.staged);
    return null;
  }

  canKeep(file: SourceFile): boolean {
    return versionOf(file) !== null;
  }

  keep(portId: string, file: SourceFile, staged: Staged): void {
    const partial = { version: versionOf(file) as string, staged };
    this.#byPort.set(portId, (this.#byPort.get(portId) ?? new Map()).set(pathOf(file), partial));
  }
}
