import type { StoredPort } from '@/db/ports/load';
import { isOwner } from '@/db/ports/ownership';
import type { Db } from '@/db/store/connection';
import type { Job } from '@/db/store/writer';
import { isHeld } from '@/lib/model/port';
import type { EngineContext } from '../context';

/** The port was deleted, or another instance has taken it over. */
export class PortLost extends Error {}

/** After a save that changes the settings, transfers that use the old ones get this long to finish. */
const oldSettingsGraceMs = 3000;

/** One instance's hold on one port, from its claim to its release. */
export class PortLease {
  readonly #stopping = new AbortController();
  readonly #cutOff = new AbortController();
  #lastWrite: Promise<unknown> = Promise.resolve();

  constructor(
    readonly context: EngineContext,
    /** As it was when claimed. */
    readonly port: StoredPort,
    private readonly runId: string,
    readonly isManual: boolean,
  ) {}

  /** No further file starts. */
  get stopping(): AbortSignal {
    return this.#stopping.signal;
  }

  /** Transfers in flight are broken off. */
  get cutOff(): AbortSignal {
    return this.#cutOff.signal;
  }

  get isStopping(): boolean {
    return (
      this.stopping.aborted ||
      (!this.isManual && this.port.hold !== null && isHeld(this.port.hold, this.context.store.clock.now()))
    );
  }

  stop(graceMs = Infinity): void {
    this.#stopping.abort();
    if (graceMs !== Infinity) setTimeout(() => this.#cutOff.abort(), graceMs).unref();
  }

  /** Gives way to what an operator has done meanwhile. The next run sees it all. */
  review(current: StoredPort | undefined): void {
    const { port } = this;
    const { vault } = this.context.store;
    if (current?.seq !== port.seq) this.stop(0);
    else if (current.revision !== port.revision) {
      const settingsOf = ({ sealedSettings }: StoredPort): string => JSON.stringify(vault.open(sealedSettings));
      this.stop(settingsOf(current) === settingsOf(port) ? Infinity : oldSettingsGraceMs);
    } else if (!this.isManual && JSON.stringify(current.hold) !== JSON.stringify(port.hold)) this.stop();
  }

  read<Value>(query: (db: Db) => Promise<Value>): Promise<Value> {
    return this.context.storeRetry.run(() => query(this.context.store.read));
  }

  /** Writes commit in the order of these calls, and only while this run still owns the port. */
  readonly write = <Value>(job: Job<Value>): Promise<Value> => {
    const { store, storeRetry } = this.context;
    const asOwner: Job<Value> = async (tx) => {
      if (await isOwner(tx, this.port.id, this.runId)) return job(tx);
      throw new PortLost();
    };
    const written = this.#lastWrite.then(() => storeRetry.run(() => store.write(asOwner)));
    this.#lastWrite = written.catch(() => this.stop(0));
    return written;
  };
}
