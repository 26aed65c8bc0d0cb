import { freshForMs } from '../folder-like/looks';
import { isAscii } from '../folder-like/name-encoding';

/** The names of a page in order, and when it was asked for. A last page also covers all that follow them. */
type Page = { names: string[]; isLast: boolean; askedAt: number };

const mostWritten = 10_000;

/** For a name that is not before the page's beginning. */
function lacks({ names, isLast }: Page, name: string): boolean {
  return (isLast || name < (names.at(-1) ?? name)) && !names.includes(name);
}

/** Tells from a recent page of the listing which names are free, which spares each upload a request. */
export class FreeNames {
  #page: Page | null = null;
  /** Our own last uploads, which a page may lack. */
  readonly #written = new Set<string>();
  #hasLagged = false;

  /** False where the page cannot tell. Only ASCII sorts alike everywhere, and has one spelling. */
  has(name: string): boolean {
    const page = this.#page;
    if (!page || performance.now() - page.askedAt > freshForMs || !isAscii(name)) return false;
    return name > (page.names[0] ?? name) && lacks(page, name) && !this.#written.has(name);
  }

  /**
   * Takes a page that shows the uploads that had ended before it. One that is out of order may have gaps anywhere, and
   * a listing that has once lacked an upload is not believed again.
   */
  consider(page: Page, uploaded: string[]): void {
    this.#hasLagged ||= uploaded.some((name) => lacks(page, name));
    const isSorted = page.names.every((name, index) => name > (page.names[index - 1] ?? ''));
    if (this.#hasLagged || !isSorted) this.#page = null;
    else if (uploaded.every((name) => page.names.includes(name))) this.#page = page;
  }

  /** Also for an upload that has failed, since it may have landed. */
  noteWritten(name: string): void {
    if (this.#written.add(name).size > mostWritten) this.#written.delete(this.#written.values().next().value as string);
  }
}
