import type { StoredPort } from '@/db/ports/load';
import { isOwner } from '@/db/ports/ownership';
import { updateState } from '@/db/ports/state';
import { batched } from '@/db/store/batch';
import type { Db } from '@/db/store/connection';
import { isTransient } from '@/db/store/errors';
import type { Job } from '@/db/store/writer';
import { type Direction, isHeld } from '@/lib/model/port';
import type { EngineContext } from '../context';

/** The port was deleted, or another instance has taken it over. */
export class PortLost extends Error {}

/** After a save that changes the settings, transfers that use the old ones get this long to finish. */
export const oldSettingsGraceMs = 3000;

/** A job can hold hundreds of files, and pages wait for a commit. */
const mostJobsInCommit = 3;

/** An asynchronous AS2 receipt has rejected the port's messages since the run began. */
function wasRejectedSince({ state }: StoredPort, claimed: StoredPort): boolean {
  return state.epoch !== claimed.state.epoch && state.progress.send.lastCause?.code === 'receipt-rejected';
}

/** One run's ownership of a port, from its claim to its release. A long receive shares it with a send. */
export class PortLease {
  readonly #stopping = new AbortController();
  readonly #cutOff = new AbortController();
  #lastWrite: Promise<unknown> = Promise.resolve();
  /** Which sends may start beside this run. None may until it is receiving, or after the partner has refused one. */
  allowedSends: 'none' | 'manual' | 'all' = 'none';

  constructor(
    readonly context: EngineContext,
    /** As it was when claimed. */
    readonly port: StoredPort,
    private readonly runId: string,
    readonly isManual: boolean,
    public direction: Direction,
    /** The receive that was under way when this send began. */
    readonly receiver: PortLease | null,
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

  async beginReceiving(allowedSends: 'manual' | 'all'): Promise<void> {
    if (this.direction === 'send') {
      await this.write(async (tx) => {
        await updateState(tx, this.port.id, { running: 'receive' });
        tx.touch('ports', this.port.id);
      });
    }
    this.direction = 'receive';
    this.allowedSends = allowedSends;
  }

  /** Stops if an operator has since deleted, saved or held the port. The next run sees the change. */
  review(current: StoredPort | undefined): void {
    const { port } = this;
    const { vault } = this.context.store;
    if (current?.seq !== port.seq) this.stop(0);
    else if (current.revision !== port.revision) {
      const settingsOf = ({ sealedSettings, options }: StoredPort): string =>
        JSON.stringify([vault.open(sealedSettings), options.pgp]);
      this.stop(settingsOf(current) === settingsOf(port) ? Infinity : oldSettingsGraceMs);
    } else if (!this.isManual && JSON.stringify(current.hold) !== JSON.stringify(port.hold)) this.stop();
    else if (!this.isManual && wasRejectedSince(current, port)) this.stop();
  }

  read<Value>(query: (db: Db) => Promise<Value>): Promise<Value> {
    return this.context.storeRetry.run(() => query(this.context.store.read));
  }

  /** Writes commit in the order of these calls, and only while this run still owns the port. */
  readonly write = <Value>(job: Job<Value>): Promise<Value> =>
    (this.#shareCommit(job) as Promise<Value>).catch((error) => {
      if (error instanceof PortLost || isTransient(error)) throw error;
      // The fault may be that of another job in the commit.
      return this.#writeInTurn(job);
    });

  readonly #shareCommit = batched(
    (job: Job<unknown[]>) => this.#writeInTurn(job),
    async (tx, jobs: Job<unknown>[]) => {
      const values: unknown[] = [];
      for (const job of jobs) values.push(await job(tx));
      return values;
    },
    mostJobsInCommit,
  );

  #writeInTurn<Value>(job: Job<Value>): Promise<Value> {
    const { store, storeRetry } = this.context;
    const asOwner: Job<Value> = async (tx) => {
      if (await isOwner(tx, this.port.id, this.runId)) return job(tx);
      throw new PortLost();
    };
    const written = this.#lastWrite.then(() => storeRetry.run(() => store.write(asOwner)));
    this.#lastWrite = written.catch(() => this.stop(0));
    return written;
  }
}
