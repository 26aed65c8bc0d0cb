import { triggerNameOf } from '@/lib/model/trigger-name';
import type { OutgoingFile } from '../transport';
import type { Directory } from './directory';
import { freshForMs } from './looks';
import { candidateNames } from './names';
import type { FolderLikeSettings } from './primitives';

/** What a sender's files share. */
export type Target = Directory & {
  /** The name of each file's trigger, as a template. */
  trigger?: string;
  ifExists: FolderLikeSettings['ifExists'];
  /** The names that files in flight are about to take. */
  reservedNames: Set<string>;
};

/** Walks through the names that a file may take, until one is free. */
export class FinalName {
  name = '';
  /** The server gave no way to see whether the name is free. */
  isUnchecked = false;
  /** The name and its trigger's. A trigger that is still there shows that the partner is not done with the name. */
  #reserved: string[] = [];
  #isTaken: Promise<boolean | 'unknown'> | null = null;
  #lookedAt = 0;
  readonly #candidates: Iterator<string>;

  constructor(
    private readonly target: Target,
    private readonly file: Pick<OutgoingFile, 'id' | 'name'>,
  ) {
    this.#candidates = candidateNames(file, target.ifExists);
    this.skip();
  }

  get isLast(): boolean {
    return this.name.includes(this.file.id);
  }

  /** Starts a look at the name, unless the last one is recent. */
  look(isForced = false): void {
    if (!isForced && !this.isUnchecked && this.#isTaken && performance.now() - this.#lookedAt <= freshForMs) return;
    const { looks } = this.target;
    const own = looks.isTaken(this.name);
    const [, trigger] = this.#reserved;
    this.#isTaken = trigger ? Promise.all([own, looks.isTaken(trigger)]).then(([a, b]) => b === true || a) : own;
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
    const { folder, reservedNames, trigger } = this.target;
    this.release();
    for (let next = this.#candidates.next(); !next.done; next = this.#candidates.next()) {
      const names = trigger ? [next.value, triggerNameOf(trigger, next.value)] : [next.value];
      if (names.some((name) => reservedNames.has(name))) continue;
      for (const name of names) reservedNames.add(name);
      [this.name, this.#reserved] = [next.value, names];
      return;
    }
    throw folder.error('name-taken', this.file.name);
  }

  release(): void {
    for (const name of this.#reserved) this.target.reservedNames.delete(name);
    this.#reserved = [];
    this.#isTaken = null;
  }
}
