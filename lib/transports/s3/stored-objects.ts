import { coalesced } from '@/lib/disk/coalesced';
import type { Entry } from '../folder-like/primitives';
import type { Bucket } from './bucket';
import { entriesFrom } from './listing';

/** For fewer, a request each is as cheap. */
const fewestListed = 4;

/** Looks at many objects that have just been stored with one listing, in place of a request for each. */
export class StoredObjects {
  #isWorthwhile = true;
  #writing = 0;
  #names: string[] = [];

  constructor(
    private readonly bucket: Bucket,
    private readonly prefix: string,
  ) {}

  /** Counts an upload that is under way, since only many at once are worth a listing. */
  async whileWriting<Value>(writing: Promise<Value>): Promise<Value> {
    this.#writing++;
    return writing.finally(() => this.#writing--);
  }

  /** Only an entry with the upload's own ETag counts, since a listing can lag. Without one, the caller looks itself. */
  async find(name: string, tag: string): Promise<Entry | undefined> {
    if (!this.#isWorthwhile || !tag || this.#writing + this.#names.length < fewestListed) return undefined;
    this.#names.push(name);
    return (await this.#list()).find((entry) => entry.name === name && entry.tag === tag && entry.size !== null);
  }

  readonly #list = coalesced(async (): Promise<Entry[]> => {
    const names = this.#names.splice(0).sort();
    if (names.length === 0) return [];
    const entries = await entriesFrom(this.bucket, this.prefix, names[0] as string, 64 + names.length).catch(() => []);
    const wanted = new Set(names);
    // The keys may not list, the listing lags, or the names lie far apart.
    if (2 * entries.filter(({ name }) => wanted.has(name)).length < names.length) this.#isWorthwhile = false;
    return entries;
  });
}
