import type { Staged } from '@/db/payloads/disk';
import type { SourceNote } from '@/db/queue/sources';
import { isPassing, withoutQuery } from '@/db/store/errors';
import { loseAttempt } from '@/lib/backoff/verdict';
import type { Agent } from '@/lib/model/actor';
import type { Cause } from '@/lib/model/cause';
import { Problem } from '@/lib/model/problem';
import type { Session } from '@/lib/transports/transport';
import type { CycleConnection } from '../connections/cycle-connection';
import { concurrencyOf } from '../connections/session-pool';
import type { PortLease } from '../runs/port-lease';
import { TaskGroup } from '../runs/task-group';
import { type ReceiveEntry, receiveLedger } from './ledger';
import { keyOf, type Survey, type Wanted } from './survey';

/** Those not reached come first in the next cycle, since files that have failed go last. */
const mostFailuresInARow = 20;

/** Fetches a survey's files side by side, and records them in order. A source file goes only after our copy is safe. */
export class Intake {
  received = 0;
  readonly failures: Cause[] = [];
  retryAt: number | null;
  hasChangedFiles = false;
  isDiskFull = false;
  #failuresInARow = 0;
  readonly #record: (entry: ReceiveEntry) => Promise<unknown>;

  constructor(
    private readonly lease: PortLease,
    private readonly connection: CycleConnection,
    private readonly survey: Survey,
    by: Agent,
  ) {
    this.#record = receiveLedger(lease, by);
    this.retryAt = survey.retryAt;
  }

  /** Answers with the number of files that it did not reach. */
  async takeAll(): Promise<number> {
    const { wanted } = this.survey;
    const transfers = new TaskGroup();
    const width = concurrencyOf(this.lease.port);
    let started = 0;
    let previous: Promise<unknown> = Promise.resolve();
    for (const file of wanted) {
      await transfers.fewerThan(() => width);
      const isOver = transfers.hasFailed || this.isDiskFull || this.#failuresInARow >= mostFailuresInARow;
      const session = isOver ? null : await this.connection.session();
      if (!session) break;
      started++;
      const fetched = Promise.all([this.#fetch(session, file), previous]);
      transfers.add(fetched.then(([entry]) => entry && this.#keep(session, file, entry)));
      // Without its value, or each file would keep the contents of all before it in memory.
      previous = Promise.allSettled([fetched]).then(() => {});
    }
    await transfers.drain();
    return wanted.length - started;
  }

  async #fetch(session: Session, file: Wanted): Promise<ReceiveEntry | null> {
    const { source, known, unsureUntil } = file;
    const { disk } = this.lease.context.store;
    let staged: Staged;
    try {
      staged = await disk.stage(session.fetch(source), source.size ?? 0);
    } catch (thrown) {
      const error = withoutQuery(thrown);
      return isPassing(error) ? this.#noRoom(file, error) : this.#failure(file, error);
    }
    this.#failuresInARow = 0;
    const state = this.survey.removeAfterwards ? 'removing' : 'taken';
    const note: SourceNote = {
      name: keyOf(source),
      version: source.version,
      state,
      sha256: staged.sha256,
      unsureUntil,
    };
    if (known?.sha256 !== staged.sha256) return { kind: 'received', name: source.name, staged, note };
    await disk.discard(staged);
    return { kind: 'noted', note };
  }

  /** Where the disk is not yet low, only this file has no room, and smaller ones may still come. */
  async #noRoom(file: Wanted, { kind }: Problem): Promise<ReceiveEntry | null> {
    const { store, storeRetry } = this.lease.context;
    if (kind === 'storage-full' && !(await storeRetry.run(() => store.disk.space())).isLow)
      return this.#setback(file, { code: 'disk-full' });
    this.isDiskFull = true;
    return null;
  }

  #failure(file: Wanted, error: unknown): ReceiveEntry | null {
    if (this.lease.cutOff.aborted) return null;
    const cause: Cause = error instanceof Problem ? { code: 'too-large' } : this.connection.causeOf(error);
    if (cause.code === 'source-changed') this.hasChangedFiles = true;
    if (cause.code === 'source-changed' || (error as { isConnectionFault?: boolean }).isConnectionFault) return null;
    return this.#setback(file, cause);
  }

  #setback({ source, known }: Wanted, cause: Cause): ReceiveEntry {
    this.failures.push(cause);
    this.#failuresInARow++;
    const { name, version, size } = source;
    const failure = { kind: 'failed', name, size: size ?? 0, cause } as const;
    if (this.lease.isManual || version === null) return { ...failure, note: null };
    const { automation } = this.lease.port.options;
    const [attempts, now] = [known?.attempts ?? 0, this.lease.context.store.clock.now()];
    // Our own lack of room is not the file's fault.
    const cost =
      cause.code === 'disk-full'
        ? { attempts, retryAt: now + automation.retryIntervalSeconds * 1000 }
        : loseAttempt(attempts, automation, now);
    if (cost.retryAt !== null) this.retryAt = Math.min(cost.retryAt, this.retryAt ?? Infinity);
    return {
      ...failure,
      note: { name, version, sha256: known?.sha256, state: cost.retryAt === null ? 'error' : 'failing', ...cost },
    };
  }

  async #keep(session: Session, { source }: Wanted, entry: ReceiveEntry): Promise<void> {
    await this.#record(entry);
    if (entry.kind === 'received') this.received++;
    if (entry.kind !== 'received' && entry.kind !== 'noted') return;
    this.lease.context.settling.forgetFile(this.lease.port.id, source.name);
    if (entry.note.state !== 'removing') return;
    const cause = await session.remove(source).then(
      () => null,
      (error) => this.connection.causeOf(error),
    );
    if (!cause) await this.#record({ kind: 'removed', name: source.name });
    // After a lost link it stays marked, and the next cycle removes it. A refusal is logged once.
    else if (session.isOpen)
      await this.#record({ kind: 'not-removed', cause, note: { ...entry.note, state: 'taken' } });
  }
}
