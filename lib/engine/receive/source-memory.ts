import type { PayloadDisk } from '@/db/payloads/disk';
import { DoneBatches } from './done-batches';
import { Partials } from './partials';
import { Settling } from './settling';

/** A download that was dropped because the source reported another size or version. Null if the file could not be opened. */
type Doubt = { sha256: string | null; at: number };

/** What a port remembers of its source from cycle to cycle. None of it is stored: a restart only repeats some work. */
export type SourceMemory = {
  settling: Settling;
  partials: Partials;
  doneBatches: DoneBatches;
  /**
   * By key, the files whose last download was dropped, so that none is dropped in silence twice. A second download
   * either brings the same bytes, which shows that the source reported wrongly, or is a failure.
   */
  doubts: Map<string, Doubt>;
};

export class SourceMemories {
  readonly #byPort = new Map<string, SourceMemory>();

  constructor(private readonly disk: PayloadDisk) {}

  of(portId: string): SourceMemory {
    const memory = this.#byPort.get(portId) ?? {
      settling: new Settling(),
      partials: new Partials(this.disk),
      doneBatches: new DoneBatches(),
      doubts: new Map(),
    };
    this.#byPort.set(portId, memory);
    return memory;
  }

  forget(portId: string): void {
    this.#byPort.get(portId)?.partials.discardAll();
    this.#byPort.delete(portId);
  }
}
