import { coalesced } from '@/lib/disk/coalesced';
import { isAscii } from '../folder-like/name-encoding';
import type { Entry } from '../folder-like/primitives';
import type { Bucket } from './bucket';
import { FreeNames } from './free-names';
import { entriesFrom } from './listing';

/** For fewer, a request each is as cheap. */
const fewestListed = 4;
/** A listing costs a store as much as several uploads, so one waits up to this long for a third of them to end. */
const gatherMs = 250;
/** Uploads end out of order, so a page must also span those that are under way. */
const namesAhead = 256;

/** Looks at many objects that have just been stored with one listing, in place of a request for each. */
export class StoredObjects {
  /** Of the names that follow, which those listings also cover. */
  readonly freeNames = new FreeNames();
  #isWorthwhile = true;
  #hasListed = false;
  #writing = 0;
  #uploads: { name: string; tag: string }[] = [];
  readonly #gathered: (() => void)[] = [];
  #gatherTimer: NodeJS.Timeout | undefined;
  #tellsCaseApart: Promise<boolean> | undefined;

  constructor(
    private readonly bucket: Bucket,
    private readonly prefix: string,
  ) {}

  /** Counts an upload that is under way, since only many at once are worth a listing. */
  async whileWriting<Value>(name: string, writing: Promise<Value>): Promise<Value> {
    this.#writing++;
    return writing.finally(() => {
      this.#writing--;
      this.freeNames.noteWritten(name);
    });
  }

  /** Only an entry with the upload's own ETag counts, since a listing can lag. Without one, the caller looks itself. */
  async find(name: string, tag: string): Promise<Entry | undefined> {
    if (!this.#isWorthwhile || !tag || this.#writing + this.#gathered.length + this.#uploads.length < fewestListed)
      return undefined;
    // The first does not wait, since it spares the files that follow a look each.
    if (this.#hasListed) await this.#gather();
    this.#hasListed = true;
    this.#uploads.push({ name, tag });
    const entry = (await this.#list()).get(name);
    return entry?.tag === tag && entry.size !== null ? entry : undefined;
  }

  readonly #list = coalesced(async (): Promise<Map<string, Entry>> => {
    const uploads = this.#uploads.splice(0);
    const [first] = uploads.map(({ name }) => name).sort();
    if (first === undefined) return new Map();
    const askedAt = performance.now();
    const [{ entries, isLast }, tellsCaseApart] = await Promise.all([
      entriesFrom(this.bucket, this.prefix, first, namesAhead + uploads.length).catch(() => ({
        entries: [],
        isLast: false,
      })),
      this.#checkCase(first),
    ]);
    const byName = new Map(entries.map((entry) => [entry.name, entry]));
    const shown = uploads.filter(({ name, tag }) => byName.get(name)?.tag === tag).length;
    // The keys may not list, the listing lags, or the names lie far apart.
    if (2 * shown < uploads.length) this.#isWorthwhile = false;
    const namesOf = (named: { name: string }[]): string[] => named.map(({ name }) => name);
    if (tellsCaseApart) this.freeNames.consider({ names: namesOf(entries), isLast, askedAt }, namesOf(uploads));
    return byName;
  });

  #gather(): Promise<void> {
    const release = (): void => {
      clearTimeout(this.#gatherTimer);
      this.#gatherTimer = undefined;
      for (const resolve of this.#gathered.splice(0)) resolve();
    };
    return new Promise((resolve) => {
      if (2 * this.#gathered.push(resolve) >= this.#writing) release();
      else this.#gatherTimer ??= setTimeout(release, gatherMs);
    });
  }

  /** A store that keeps its objects on a Windows disk takes `A.csv` for `a.csv`, which its listing does not show. */
  #checkCase(storedName: string): Promise<boolean> | boolean {
    const other = storedName === storedName.toLowerCase() ? storedName.toUpperCase() : storedName.toLowerCase();
    const statusOf = async (name: string): Promise<number> =>
      (await this.bucket.request({ method: 'HEAD', key: this.prefix + name })).status;
    // The second look shows that the partner had not collected it by the first.
    const check = async (): Promise<boolean> => (await statusOf(other)) === 404 && (await statusOf(storedName)) === 200;
    if (other !== storedName && isAscii(storedName)) this.#tellsCaseApart ??= check().catch(() => false);
    return this.#tellsCaseApart ?? false;
  }
}
