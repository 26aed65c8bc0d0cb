import { freshForMs } from '../folder-like/looks';
import { isAscii } from '../folder-like/name-encoding';

/** The names of a page in order, and when it was asked for. A last page also covers all that follow them. */
type Page = { names: string[]; isLast: boolean; askedAt: number };

/** Tells from a recent page of the listing which names are free, which spares each upload a request. */
export class FreeNames {
  #page: Page | null = null;
  /** When each of our recent uploads ended. A page that was asked for before may lack it. */
  readonly #writtenAt = new Map<string, number>();

  /** False where the page cannot tell. Only ASCII sorts alike everywhere, and has one spelling. */
  has(name: string): boolean {
    const page = this.#page;
    if (!page || performance.now() - page.askedAt > freshForMs || !isAscii(name)) return false;
    const { names, isLast } = page;
    const isCovered = name > (names[0] ?? name) && (isLast || name < (names.at(-1) ?? name));
    return isCovered && !names.includes(name) && !this.#writtenAt.has(name);
  }

  /** For a page that has shown that it does not lag. One that is out of order may have gaps anywhere. */
  adopt(page: Page): void {
    const isSorted = page.names.every((name, index) => name > (page.names[index - 1] ?? ''));
    this.#page = isSorted ? page : null;
  }

  /** Also for an upload that has failed, since it may have landed. */
  noteWritten(name: string): void {
    const now = performance.now();
    for (const [earlier, at] of this.#writtenAt) {
      if (now - at <= freshForMs) break;
      this.#writtenAt.delete(earlier);
    }
    this.#writtenAt.delete(name);
    this.#writtenAt.set(name, now);
  }
}
