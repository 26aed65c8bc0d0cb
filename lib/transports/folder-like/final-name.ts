import { candidateNames } from '../shared/names';
import type { OutgoingFile } from '../transport';
import { freshForMs, type Looks } from './looks';
import type { FolderLikeSettings, Primitives } from './primitives';

/** What a sender's files share. */
export type Target = {
  folder: Primitives;
  looks: Looks;
  ifExists: FolderLikeSettings['ifExists'];
  /** The names that files in flight are about to take. */
  reservedNames: Set<string>;
};

/** Walks through the names that a file may take, until one is free. */
export class FinalName {
  name = '';
  /** The server gave no way to see whether the name is free. */
  isUnchecked = false;
  #isReserved = false;
  #isTaken: Promise<boolean | 'unknown'> | null = null;
  #lookedAt = 0;
  readonly #candidates: Iterator<string>;

  constructor(
    private readonly target: Target,
    private readonly file: OutgoingFile,
  ) {
    this.#candidates = candidateNames(file, target.ifExists);
    this.skip();
  }

  /** Starts a look at the name, unless the last one is recent. */
  look(isForced = false): void {
    if (!isForced && !this.isUnchecked && this.#isTaken && performance.now() - this.#lookedAt <= freshForMs) return;
    this.#isTaken = this.target.looks.isTaken(this.name);
    this.#isTaken.catch(() => {});
    this.#lookedAt = performance.now();
  }

  /** Goes on to the first name that is free, as far as a look can tell. Throws `name-taken` if there is none. */
  async findFree(): Promise<void> {
    for (; ; this.skip()) {
      if (!this.#isTaken) this.look();
      const isTaken = await this.#isTaken;
      this.isUnchecked = isTaken === 'unknown';
      if (isTaken !== true) return;
    }
  }

  /** Goes on to the next name that no file in flight has reserved. Throws `name-taken` if there is none. */
  skip(): void {
    const { folder, reservedNames } = this.target;
    this.release();
    do {
      const next = this.#candidates.next();
      if (next.done) throw folder.error('name-taken', this.file.name);
      this.name = next.value;
    } while (reservedNames.has(this.name));
    reservedNames.add(this.name);
    this.#isReserved = true;
  }

  release(): void {
    if (this.#isReserved) this.target.reservedNames.delete(this.name);
    this.#isReserved = false;
    this.#isTaken = null;
  }
}
