import type { Staged } from '@/db/payloads/disk';
import type { SourceNote } from '@/db/queue/sources';
import { isTransient, withoutQuery } from '@/db/store/errors';
import { loseAttempt } from '@/lib/backoff/ladder';
import { despiteShortage } from '@/lib/disk/despite-shortage';
import type { Steps } from '@/lib/intake/steps';
import { type Unwrapped, unwrap } from '@/lib/intake/unwrap';
import type { Agent } from '@/lib/model/actor';
import type { Cause } from '@/lib/model/cause';
import { OrderGate, type Ticket } from '@/lib/model/order-gate';
import { Problem } from '@/lib/model/problem';
import { looksInside } from '@/lib/model/routes';
import { isShortage } from '@/lib/model/shortage';
import { TransportError } from '@/lib/model/transport-error';
import { DoubtfulRemoval, type Source, type SourceFile } from '@/lib/transports/transport';
import type { CycleConnection } from '../connections/cycle-connection';
import { concurrencyOf } from '../connections/session-pool';
import type { PortLease } from '../runs/port-lease';
import { TaskGroup } from '../runs/task-group';
import { BrokenOff, type Download, download } from './download';
import { type ReceiveEntry, receiveLedger } from './ledger';
import type { SourceMemory } from './source-memory';
import type { Survey, Wanted } from './survey';

/** Those not reached come first in the next cycle, since files that have failed go last. */
const mostFailuresInARow = 20;
const leastRetryMs = 1000;

/** `listedKey` is the key from before any claim. `keptFor` is why a received file must stay at the source. */
type Fetched = { entry: ReceiveEntry | null; listedKey: string; keptFor?: Cause | null };

function receivedEntry(
  { folder, modifiedAt }: SourceFile,
  { name, content }: Unwrapped,
  note: SourceNote,
): ReceiveEntry {
  return { kind: 'received', name, folder, modifiedAt, staged: content, note };
}

/** Fetches files side by side, and records them in order. A source file goes only after our copy is safe. */
export class Collector {
  received = 0;
  readonly failures: Cause[] = [];
  /** When a file that failed, or whose download was dropped, is due again. */
  retryAt: number | null;
  isDiskFull = false;
  /** The keys of the files whose download was dropped for the first time. */
  readonly doubted = new Set<string>();
  #failuresInARow = 0;
  readonly #record: (entry: ReceiveEntry) => Promise<unknown>;
  readonly #settleMs: number;
  readonly #memory: SourceMemory;

  constructor(
    private readonly lease: PortLease,
    private readonly connection: CycleConnection<'receive'>,
    { retryAt, settleMs }: Survey,
    private readonly steps: Steps | null,
    by: Agent,
  ) {
    this.#record = receiveLedger(lease, by);
    this.retryAt = retryAt;
    this.#settleMs = settleMs;
    this.#memory = lease.context.sources.of(lease.port.id);
  }

  /** Answers with the number of files that it did not reach. */
  async takeAll(wanted: Wanted[]): Promise<number> {
    const transfers = new TaskGroup();
    const width = concurrencyOf(this.lease.port);
    let started = 0;
    const order = new OrderGate();
    for (const file of wanted) {
      // Files that start in one go share their look at the folder, and then their commit.
      const room = transfers.fewerThan(() => width);
      if (room) await room;
      const isOver = transfers.hasFailed || this.isDiskFull || this.#failuresInARow >= mostFailuresInARow;
      const session = isOver ? null : (this.connection.openSession ?? (await this.connection.session()));
      if (!session) break;
      started++;
      transfers.add(this.#take(session, file, order.take()));
    }
    await transfers.drain();
    return wanted.length - started;
  }

  async #take(session: Source, file: Wanted, ticket: Ticket): Promise<void> {
    try {
      const { entry, listedKey, keptFor } = await this.#fetch(session, file);
      if (!entry) return;
      if (ticket.ready) await ticket.ready;
      const recording = this.#record(entry);
      ticket.release();
      await recording;
      if (entry.kind === 'received') this.received++;
      if (entry.kind !== 'received' && entry.kind !== 'noted') return;
      const { removal } = session;
      // A file without versions that stays is read on each poll, so its watch goes on.
      if (removal || file.source.version !== null) this.#memory.settling.forget(listedKey);
      if (removal) await this.#remove(removal, file, { entry, listedKey, keptFor });
    } finally {
      ticket.release();
    }
  }

  async #fetch(session: Source, file: Wanted): Promise<Fetched> {
    const { source } = file;
    const { store } = this.lease.context;
    const { doubts, partials } = this.#memory;
    const listedKey = source.key;
    let result: Download;
    try {
      const mayRepeat = (): boolean => session.isOpen && this.connection.isUsable;
      const dropsHead = !looksInside(this.lease.port.options.automation);
      result = await despiteShortage(() => download(store.disk, partials, session, source, dropsHead), mayRepeat);
    } catch (error) {
      await session.removal?.leave(source);
      return { listedKey, entry: await this.#failure(file, listedKey, withoutQuery(error)) };
    }
    const { staged, doubt } = result;
    const earlier = doubts.get(listedKey);
    const isConfirmed = earlier?.sha256 === staged.sha256 && store.clock.now() - earlier.at >= this.#settleMs;
    if (doubt && !isConfirmed) {
      await Promise.all([store.disk.discard(staged), session.removal?.leave(source)]);
      return { listedKey, entry: this.#dropped(file, listedKey, doubt, staged.sha256) };
    }
    this.#failuresInARow = 0;
    if (earlier) doubts.delete(listedKey);
    // Shorter than stated, twice alike: the size is probably wrong, but nothing is deleted on a guess.
    const keptFor = doubt?.code === 'incomplete' ? doubt : null;
    const { key: name, version } = source;
    const state = session.removal ? 'removing' : 'taken';
    const note: SourceNote = { name, version, state, sha256: staged.sha256, unsureUntil: file.unsureUntil };
    const { known } = file;
    if (known?.sha256 !== staged.sha256) {
      const entry = this.steps
        ? await this.#unwrapped(session, this.steps, file, listedKey, staged, note)
        : receivedEntry(source, { name: source.name, content: staged }, note);
      return { listedKey, keptFor, entry };
    }
    await store.disk.discard(staged);
    if (known.state !== 'error') return { listedKey, keptFor, entry: { kind: 'noted', note } };
    await session.removal?.leave(source, true);
    const stillRejected = { ...known, name: source.key, unsureUntil: file.unsureUntil };
    return { listedKey, entry: { kind: 'still-rejected', note: stillRejected } };
  }

  /** A file that fails the port's steps stays at the source. */
  async #unwrapped(
    session: Source,
    steps: Steps,
    file: Wanted,
    listedKey: string,
    content: Staged,
    note: SourceNote,
  ): Promise<ReceiveEntry | null> {
    const { source } = file;
    const { name, folder } = source;
    let unwrapped: Unwrapped;
    try {
      unwrapped = await unwrap(this.lease.context.store.disk, steps, { name, content }, this.lease.cutOff);
    } catch (error) {
      await session.removal?.leave(source);
      return this.#failure(file, listedKey, withoutQuery(error));
    }
    const { rejection } = unwrapped;
    if (!rejection) return receivedEntry(source, unwrapped, note);
    await session.removal?.leave(source, true);
    this.failures.push(rejection);
    return { kind: 'rejected', name, folder, content, rejection, note: { ...note, name: source.key, state: 'error' } };
  }

  /** The first time, the file has probably changed, and is simply fetched again. After that it is a failure. */
  #dropped(file: Wanted, listedKey: string, cause: Cause, sha256: string | null): ReceiveEntry | null {
    const { store } = this.lease.context;
    const { doubts } = this.#memory;
    const earlier = doubts.get(listedKey);
    const isTooSoon = sha256 !== null && earlier?.sha256 === sha256;
    doubts.set(file.source.key, isTooSoon ? earlier : { sha256, at: store.clock.now() });
    if (earlier && !isTooSoon) return this.#setback(file, cause);
    this.doubted.add(file.source.key);
    this.#retryAfter(Math.max(this.#settleMs, leastRetryMs));
    return null;
  }

  async #failure(file: Wanted, listedKey: string, error: unknown): Promise<ReceiveEntry | null> {
    const { store, storeRetry } = this.lease.context;
    if (isTransient(error)) {
      // Where the disk is not yet low, only this file has no room, and smaller ones may still come.
      if (error.kind === 'storage-full' && !(await storeRetry.run(() => store.disk.space())).isLow)
        return this.#setback(file, { code: 'disk-full' });
      this.isDiskFull = true;
      return null;
    }
    if (this.lease.cutOff.aborted) return null;
    if (isShortage(error)) {
      this.#retryAfter(leastRetryMs);
      return null;
    }
    const cause: Cause = error instanceof Problem ? { code: 'too-large' } : this.connection.causeOf(error);
    if (cause.code === 'source-changed') return this.#dropped(file, listedKey, cause, null);
    return (error as { isConnectionFault?: boolean }).isConnectionFault
      ? null
      : this.#setback(file, cause, error instanceof BrokenOff);
  }

  /** Our own lack of room costs the file no attempt, and nor does a try that has brought it further. */
  #setback({ source, known }: Wanted, cause: Cause, isFree = cause.code === 'disk-full'): ReceiveEntry {
    this.failures.push(cause);
    this.#failuresInARow++;
    const { name, key, version, size } = source;
    const failure = { kind: 'failed', name, size: size ?? 0, cause } as const;
    if (this.lease.isManual || version === null) return { ...failure, note: null };
    const { automation } = this.lease.port.options;
    const [attempts, now] = [known?.attempts ?? 0, this.lease.context.store.clock.now()];
    const cost = isFree
      ? { attempts, retryAt: now + automation.retryIntervalSeconds * 1000 }
      : loseAttempt(attempts, automation, now);
    if (cost.retryAt !== null) this.#retryAfter(cost.retryAt - now);
    const state = cost.retryAt === null ? 'error' : 'failing';
    return { ...failure, note: { name: key, version, sha256: known?.sha256, state, ...cost } };
  }

  #retryAfter(waitMs: number): void {
    this.retryAt = Math.min(this.lease.context.store.clock.now() + waitMs, this.retryAt ?? Infinity);
  }

  async #remove(
    removal: NonNullable<Source['removal']>,
    { source, known }: Wanted,
    { entry, listedKey, keptFor }: Fetched & { entry: { note: SourceNote } },
  ): Promise<void> {
    const keys = [...new Set([listedKey, source.key])];
    let cause = keptFor;
    try {
      await (keptFor ? removal.leave(source) : despiteShortage(() => removal.remove(source)));
    } catch (error) {
      cause = this.connection.causeOf(error);
      // It stays marked, and the next cycle removes it.
      if (!(error instanceof TransportError) || error.isLinkFailure) return;
      if (error instanceof DoubtfulRemoval && entry.kind === 'received') return;
    }
    if (!cause) return void (await this.#record({ kind: 'removed', keys }));
    const note = { ...entry.note, name: source.key, state: 'taken' } as const;
    const wasReported = entry.kind === 'noted' && known?.state === 'taken';
    await this.#record(wasReported ? { kind: 'noted', note } : { kind: 'not-removed', name: source.name, cause, note });
  }
}
