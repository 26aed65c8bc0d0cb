import assert from 'node:assert/strict';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import type { RestClient } from '../support/rest-client';
import { type Cargo, sha256Of } from './cargo';
import type { HttpArrival, Partners } from './partners';

const isTemporary = (name: string): boolean => name.startsWith('.breakwater-');

/** Holds what the partners have against what was promised. */
export class Inspector {
  readonly arrived = new Set<string>();
  /** For each port, the kills that found it running. */
  readonly killsDuring = new Map<string, number>();
  temporaryFilesSeen = 0;
  /** Each file that a kill found in flight, as `name life`. */
  readonly #interrupted = new Set<string>();
  readonly #lastHttpArrival = new Map<string, HttpArrival>();
  readonly #repeated = new Set<string>();

  constructor(
    private readonly cargo: Cargo,
    private readonly partners: Partners,
    private readonly dataDir: string,
  ) {}

  /** Read-only, so that the recovery is left to the server. */
  #select(statement: string): string[] {
    const database = new Database(join(this.dataDir, 'breakwater.db'), { readonly: true });
    try {
      return database.prepare(statement).pluck().all() as string[];
    } finally {
      database.close();
    }
  }

  async afterKill(life: number): Promise<void> {
    const inFlight = 'select name from files where seq in (select value from port_states, json_each(in_flight))';
    for (const name of this.#select(inFlight)) this.#interrupted.add(`${name} ${life}`);
    for (const id of this.#select('select port_id from port_states where running is not null'))
      this.killsDuring.set(id, (this.killsDuring.get(id) ?? 0) + 1);
    this.temporaryFilesSeen += (await this.#temporaryFiles()).length;
    await this.checkArrivals();
  }

  /** Whatever has a final name is whole, is where it belongs, and is no second copy. */
  async checkArrivals(): Promise<void> {
    for (const [portId, folder] of Object.entries(this.partners.targetFolders)) {
      for (const name of await readdir(folder)) {
        if (isTemporary(name) || this.arrived.has(name)) continue;
        this.#accept(portId, name, sha256Of(await readFile(join(folder, name))));
      }
    }
    for (const arrival of this.partners.seen.httpArrivals.splice(0)) {
      const { name, key, sha256 } = arrival;
      this.#accept('http', name, sha256);
      const earlier = this.#lastHttpArrival.get(name);
      this.#lastHttpArrival.set(name, arrival);
      if (!earlier) continue;
      assert.equal(key, earlier.key, `${name} came again with another Idempotency-Key`);
      assert(this.#interrupted.has(`${name} ${earlier.life}`), `${name} came again, though it was not in flight`);
      this.#repeated.add(name);
    }
  }

  #accept(portId: string, name: string, sha256: string): void {
    const parcel = this.cargo.parcels.get(name);
    assert.equal(parcel?.portId, portId, `${name} is a duplicate or a stray on ${portId}`);
    assert.equal(sha256, parcel?.sha256, `${name} is not whole on ${portId}`);
    this.arrived.add(name);
  }

  get missing(): string[] {
    const owed = [...this.cargo.parcels.values()].filter(({ isOwed }) => isOwed);
    return owed.map(({ name }) => name).filter((name) => !this.arrived.has(name));
  }

  async #temporaryFiles(): Promise<string[]> {
    const atTargets = await Promise.all(Object.values(this.partners.targetFolders).map((folder) => readdir(folder)));
    return [...atTargets.flat().filter(isTemporary), ...(await readdir(join(this.dataDir, 'incoming', 'of-main')))];
  }

  /** Once all is delivered. Answers with how many files came twice. */
  async checkRecords(api: RestClient): Promise<number> {
    assert.deepEqual(await this.#temporaryFiles(), [], 'Temporary files stayed behind');
    assert.deepEqual(this.#select('pragma integrity_check'), ['ok']);
    const everInFlight = new Set([...this.#interrupted].map((entry) => entry.split(' ')[0]));
    const recorded: string[] = [];
    for (let query = 'status=success&limit=1000', cursor = ''; cursor !== null; ) {
      const page = await api.get(`/files?${query}${cursor && `&cursor=${cursor}`}`);
      for (const { name, id, attempts, possibleDuplicate } of page.items) {
        recorded.push(name);
        assert.equal(attempts, 0, `${name} lost an attempt`);
        assert.equal(this.#lastHttpArrival.get(name)?.key ?? id, id, `The Idempotency-Key of ${name} is not its id`);
        assert(possibleDuplicate || !this.#repeated.has(name), `${name} came twice, and is not marked`);
        assert(!possibleDuplicate || everInFlight.has(name), `${name} is marked, and was never in flight`);
      }
      cursor = page.nextCursor;
    }
    assert.deepEqual(recorded.sort(), [...this.arrived].sort(), 'The records differ from what the partners hold');
    return this.#repeated.size;
  }
}
