import type { DueFile } from '@/db/queue/due';

// Far more than a page and a window together. One forgotten too soon only puts its successor off to the next cycle.
const mostRemembered = 4096;

/** Files of one name go one at a time, in order. This knows what a page, read a moment ago, could not. */
export class NameOrder {
  readonly #inFlight = new Map<string, Promise<unknown>>();
  #cleared = new Set<number>();
  #clearedBefore = new Set<number>();

  /** Waits for a namesake that is in flight. False if an earlier file must still go first. */
  async mayGo({ name, waitsFor }: DueFile): Promise<boolean> {
    await this.#inFlight.get(name);
    return waitsFor === null || this.#cleared.has(waitsFor) || this.#clearedBefore.has(waitsFor);
  }

  /** `clearsTheWay` tells whether the next file of the name may follow. */
  follow({ name, seq }: DueFile, clearsTheWay: Promise<boolean>): void {
    const ended = (isCleared: boolean): void => {
      this.#inFlight.delete(name);
      if (isCleared) this.#cleared.add(seq);
      if (this.#cleared.size > mostRemembered) [this.#clearedBefore, this.#cleared] = [this.#cleared, new Set()];
    };
    this.#inFlight.set(
      name,
      clearsTheWay.then(ended, () => ended(false)),
    );
  }
}
