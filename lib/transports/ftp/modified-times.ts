import type { Line } from './entries';

type Known = { listed: string; firstListedAt: number; askedAt: number; modifiedAt: number | null };

/** LIST gives times to the minute at best. */
export const listPrecisionMs = 60_000;

/**
 * Exact times for a server without MLSD, whose listing could hide a second write in the same minute. Asking costs a
 * round trip for each file, so an answer is cached once the listed minute must be over, until the file's line changes.
 */
export class ModifiedTimes {
  #before = new Map<string, Known>();
  #now = new Map<string, Known>();

  constructor(private readonly ask: (name: string) => Promise<number | null>) {}

  /** Forgets the files that the last listing did not have. */
  beginListing(): void {
    this.#before = this.#now;
    this.#now = new Map();
  }

  async of({ name, size, listedTime = '' }: Line): Promise<number | null> {
    // A line without a time of day, as for a file dated long ago, does not change with each write.
    if (!listedTime.includes(':')) return this.ask(name);
    const listed = `${size} ${listedTime}`;
    const askedAt = performance.now();
    const earlier = this.#before.get(name);
    let known = earlier?.listed === listed ? earlier : undefined;
    if (!known || known.askedAt - known.firstListedAt < listPrecisionMs)
      known = { listed, firstListedAt: known?.firstListedAt ?? askedAt, askedAt, modifiedAt: await this.ask(name) };
    this.#now.set(name, known);
    return known.modifiedAt;
  }
}
