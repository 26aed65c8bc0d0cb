import assert from 'node:assert/strict';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import type { RestClient } from '../support/rest-client';
import type { HttpArrival, Partners } from './partners';
import { sha256Of, type TestFiles } from './test-files';

const isTemporary = (name: string): boolean => name.startsWith('.breakwater-');

/** Holds what the partners have against what was promised. */
export class Inspector {
  /** By SHA-256, as are the sets below. */
  readonly arrived = new Set<string>();
  /** For each port, the kills that found it running. */
  readonly killsDuring = new Map<string, number>();
  temporaryFilesSeen = 0;
  /** Each file that a kill found in flight, as `sha256 life`. */
  readonly #interrupted = new Set<string>();
  readonly #lastHttpArrival = new Map<string, HttpArrival>();
  /** What has been read at the targets, as `port name`. */
  readonly #checked = new Set<string>();
  readonly #repeated = new Set<string>();

  constructor(
    private readonly files: TestFiles,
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
    const inFlight = 'select sha256 from files where seq in (select value from port_states, json_each(in_flight))';
    for (const sha256 of this.#select(inFlight)) this.#interrupted.add(`${sha256} ${life}`);
    for (const id of this.#select('select port_id from port_states where running is not null'))
      this.killsDuring.set(id, (this.killsDuring.get(id) ?? 0) + 1);
    this.temporaryFilesSeen += (await this.#temporaryFiles()).length;
    await this.checkArrivals();
  }

  /** Whatever has a final name is whole, is where it belongs, and is no second copy. */
  async checkArrivals(): Promise<void> {
    for (const [portId, target] of Object.entries(this.partners.targets)) {
      for (const name of await target.names()) {
        if (isTemporary(name) || this.#checked.has(`${portId} ${name}`)) continue;
        this.#checked.add(`${portId} ${name}`);
        const sha256 = sha256Of(await target.read(name));
        assert(!this.arrived.has(sha256), `${name} is a duplicate on ${portId}`);
        this.#accept(portId, name.replace(/ \(\d+\)/, ''), sha256);
      }
    }
    for (const arrival of this.partners.seen.httpArrivals.splice(0)) {
      const { name, key, sha256 } = arrival;
      this.#accept('http', name, sha256);
      const earlier = this.#lastHttpArrival.get(sha256);
      this.#lastHttpArrival.set(sha256, arrival);
      if (!earlier) continue;
      assert.equal(key, earlier.key, `${name} came again with another Idempotency-Key`);
      assert(this.#interrupted.has(`${sha256} ${earlier.life}`), `${name} came again, though it was not in flight`);
      this.#repeated.add(sha256);
    }
  }

  #accept(portId: string, name: string, sha256: string): void {
    const file = this.files.bySha256.get(sha256);
    assert(file, `${name} is not whole on ${portId}`);
    assert.deepEqual([portId, name], [file.portId, file.name], `${name} is a stray on ${portId}`);
    this.arrived.add(sha256);
  }

  get missing(): string[] {
    const files = [...this.files.bySha256.values()];
    return files.filter(({ isOwed, sha256 }) => isOwed && !this.arrived.has(sha256)).map(({ name }) => name);
  }

  async #temporaryFiles(): Promise<string[]> {
    const atTargets = await Promise.all(Object.values(this.partners.targets).map((target) => target.names()));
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
      for (const { name, sha256, id, attempts, possibleDuplicate } of page.items) {
        recorded.push(sha256);
        assert.equal(attempts, 0, `${name} lost an attempt`);
        assert.equal(this.#lastHttpArrival.get(sha256)?.key ?? id, id, `The Idempotency-Key of ${name} is not its id`);
        assert(possibleDuplicate || !this.#repeated.has(sha256), `${name} came twice, and is not marked`);
        assert(!possibleDuplicate || everInFlight.has(sha256), `${name} is marked, and was never in flight`);
      }
      cursor = page.nextCursor;
    }
    assert.deepEqual(recorded.sort(), [...this.arrived].sort(), 'The records differ from what the partners hold');
    return this.#repeated.size;
  }
}
