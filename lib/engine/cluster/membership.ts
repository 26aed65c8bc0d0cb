import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { joinAs, liveInstances, recordBeat, retireRun } from '@/db/instances';
import { appendLog } from '@/db/records/append';
import type { Tx } from '@/db/store/connection';
import type { Store } from '@/db/store/store';
import type { StoreRetry } from '../store-retry';

const beatEveryMs = 1000;
/**
 * An instance is dead once it has stayed silent through this many of our own beats. No clock comes into it, and while
 * the database is away nobody beats, so nobody is taken for dead.
 */
const beatsOfSilence = 8;

type Silences = Map<string, { beat: number; silentFor: number }>;

/** This instance's place among the live ones. */
export class Membership {
  runId = randomUUID();
  #silences: Silences = new Map();
  #beating: Promise<void> | null = null;
  readonly #leaving = new AbortController();

  constructor(
    private readonly store: Store,
    private readonly storeRetry: StoreRetry,
    private readonly version: string,
  ) {}

  /** `onRetired` is called when the others have taken this instance for dead, before it joins again. */
  async join(onRetired: () => void, onFault: (error: unknown) => void): Promise<void> {
    const { store, version } = this;
    await store.write(async (tx) => {
      await joinAs(tx, this.runId, version);
      await appendLog(tx, null, { code: 'instance-started', version });
    });
    // SQLite has one instance, and its lock says whether that one is alive.
    if (store.read.dialect === 'postgres') this.#beating = this.#keepBeating(onRetired, onFault);
  }

  async leave(): Promise<void> {
    this.#leaving.abort();
    await this.#beating;
    await this.store.write(async (tx) => {
      // How long it has been gone counts from now, and not from its last beat.
      await recordBeat(tx, this.runId);
      await retireRun(tx, this.runId);
      await appendLog(tx, null, { code: 'instance-stopped' });
    });
  }

  async #keepBeating(onRetired: () => void, onFault: (error: unknown) => void): Promise<void> {
    const write = <Value>(job: (tx: Tx) => Promise<Value>): Promise<Value> =>
      this.storeRetry.run(() => this.store.write(job));
    while (await delay(beatEveryMs, true, { signal: this.#leaving.signal }).catch(() => false)) {
      try {
        const silences = await write((tx) => this.#beat(tx));
        this.#silences = silences ?? new Map();
        if (silences) continue;
        onRetired();
        // Joining retires any other run of this name, so only the process that holds the name may.
        if (!this.store.holdsName()) continue;
        this.runId = randomUUID();
        await write((tx) => joinAs(tx, this.runId, this.version));
      } catch (error) {
        onFault(error);
      }
    }
  }

  /** Null if this run has been retired. */
  async #beat(tx: Tx): Promise<Silences | null> {
    if (!(await recordBeat(tx, this.runId))) return null;
    const silences: Silences = new Map();
    for (const { name, runId, beat } of await liveInstances(tx)) {
      if (!runId) continue;
      const last = this.#silences.get(runId);
      const silentFor = last?.beat === beat ? last.silentFor + 1 : 0;
      silences.set(runId, { beat, silentFor });
      if (silentFor < beatsOfSilence) continue;
      await retireRun(tx, runId);
      await appendLog(tx, null, { code: 'instance-lost', name });
    }
    return silences;
  }
}
