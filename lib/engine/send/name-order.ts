import type { DueFile } from '@/db/queue/due';

// Far more than a page and a window together. One forgotten too soon only puts its successor off to the next cycle.
const mostRemembered = 4096;

/** The last few thousand seqs that were added. */
class RecentSeqs {
  #newer = new Set<number>();
  #older = new Set<number>();

  add(seq: number): void {
    if (this.#newer.add(seq).size > mostRemembered) [this.#older, this.#newer] = [this.#newer, new Set()];
  }

  has(seq: number): boolean {
    return this.#newer.has(seq) || this.#older.has(seq);
  }
}

/**
 * What this cycle has done since a page of files was read, which tells whether a file that was behind another is worth
 * starting. The store checks the order again as each file starts.
 */
export class NameOrder {
  readonly #inFlight = new Map<string, { seq: number; ended: Promise<void> }>();
  readonly #cleared = new RecentSeqs();
  readonly #leftBehind = new RecentSeqs();

  /** Resolves when the file of the same name that is in flight has ended. */
  namesakeInFlight({ name }: DueFile): Promise<void> | undefined {
    return this.#inFlight.get(name)?.ended;
  }

  /** False if an earlier file must still go first. */
  mayStart({ seq, waitsFor }: DueFile): boolean {
    if (waitsFor === null || this.#cleared.has(waitsFor)) return true;
    if ([...this.#inFlight.values()].some((other) => other.seq === waitsFor)) return true;
    this.#leftBehind.add(seq);
    return false;
  }

  /** The transfer in flight that it waits for, and those that a marker may stand for. It waits in its place in the window. */
  aheadOf({ name, waitsFor }: DueFile): Promise<void>[] {
    if (waitsFor === null) return [];
    const base = name.slice(0, name.lastIndexOf('.'));
    return [...this.#inFlight]
      .filter(([other, { seq }]) => seq === waitsFor || other.startsWith(base))
      .map(([, { ended }]) => ended);
  }

  /** Whether a file that may not start is directly behind the one that holds things up. */
  isFirstBehind({ waitsFor }: DueFile): boolean {
    return waitsFor !== null && !this.#leftBehind.has(waitsFor);
  }

  /** `clearsTheWay` tells whether the next file of the name may follow. */
  follow({ name, seq }: DueFile, clearsTheWay: Promise<boolean>): void {
    const end = (isCleared: boolean): void => {
      this.#inFlight.delete(name);
      if (isCleared) this.#cleared.add(seq);
    };
    this.#inFlight.set(name, { seq, ended: clearsTheWay.then(end, () => end(false)) });
  }
}
