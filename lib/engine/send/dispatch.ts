import type { Content } from '@/db/payloads/rows';
import type { DueFile } from '@/db/queue/due';
import { isTransient } from '@/db/store/errors';
import { refusalsBeforeOvertaking } from '@/lib/backoff/blame';
import { followsDelivery } from '@/lib/backoff/progress';
import { ContentDamaged, checkBytes } from '@/lib/disk/checked-content';
import { despiteShortage } from '@/lib/disk/despite-shortage';
import type { Steps } from '@/lib/intake/steps';
import type { Agent } from '@/lib/model/actor';
import { isShortage } from '@/lib/model/shortage';
import { TransportError } from '@/lib/model/transport-error';
import type { Delivery, OutgoingFile, Sender } from '@/lib/transports/transport';
import { As2Outbound } from '../as2/outbound';
import { CycleConnection } from '../connections/cycle-connection';
import { concurrencyOf } from '../connections/session-pool';
import type { PortLease } from '../runs/port-lease';
import { TaskGroup } from '../runs/task-group';
import { EarlyAdmissions } from './early-admissions';
import { type Outcome, refusalsAfter, SendLedger } from './ledger';
import { NameOrder } from './name-order';
import { type Prepared, Preparer } from './preparer';
import { Tally } from './tally';

/** The window once one more file has gone. One goes, then a quarter of `most`, and then the window is full. */
function widened(width: number, most: number): number {
  return Math.min(width + Math.ceil(most / 4), most);
}

/** Sends the files that it is offered, side by side. The cycle chooses the files, and decides when to stop. */
export class Dispatch {
  readonly tally: Tally;
  readonly #connection: CycleConnection<'send'>;
  readonly #ledger: EarlyAdmissions;
  readonly #preparer: Preparer;
  readonly #as2: As2Outbound | null;
  readonly #names = new NameOrder();
  readonly #transfers = new TaskGroup();
  /** The files whose bytes are across, and whose checks remain, with the number of failures by then. */
  readonly #uploaded = new Map<DueFile, number>();
  #started = 0;
  /** Opened with the first file. */
  #steps: Steps | null | undefined;

  constructor(
    private readonly lease: PortLease,
    by: Agent,
  ) {
    const { state, options } = lease.port;
    this.tally = new Tally(followsDelivery(state.progress, options.automation, lease.context.store.clock.now()));
    this.#connection = new CycleConnection(lease, 'send');
    this.#ledger = new EarlyAdmissions(lease, new SendLedger(lease, by));
    this.#preparer = new Preparer(lease);
    this.#as2 = lease.port.type === 'as2' ? new As2Outbound(lease, by, (error) => this.#failure(error)) : null;
  }

  get #width(): number {
    return this.#connection.link?.width ?? 1;
  }

  get isOver(): boolean {
    return !this.#connection.isUsable || this.#transfers.hasFailed;
  }

  /** Files that are only being checked may double a window, but a file that goes alone stays alone to its end. */
  untilRoom(): Promise<void> | undefined {
    return this.#transfers.fewerThan(() => {
      const width = this.#width;
      return width === 1 ? 1 : width + Math.min(this.#uploaded.size, width);
    });
  }

  /** Resolves when the file has started or been passed over. */
  async offer(file: DueFile): Promise<void> {
    const namesake = this.#names.namesakeInFlight(file);
    if (namesake) await namesake;
    if (!this.#names.mayStart(file)) return this.tally.countBehind(file, this.#names.isFirstBehind(file));
    if (this.#steps === undefined) this.#steps = await this.#connection.unlessPortFault(this.#preparer.steps());
    const session = this.#connection.openSession ?? (await this.#connection.session());
    if (!session) return;
    const transfer = this.#transfer(session, file, this.#steps);
    this.#names.follow(file, transfer);
    this.#transfers.add(transfer);
  }

  /** Tells of the files from `next` on, which will be offered in order. A port that sends one at a time looks at none. */
  expect(files: DueFile[], next: number): void {
    const isSideBySide = this.#width > 1 && this.lease.port.options.automation.order !== 'strict';
    if (isSideBySide && !this.isOver) this.#ledger.lookAhead(files, next);
  }

  /** Until every file that started has ended and is recorded. */
  async drain(): Promise<void> {
    await this.#transfers.drain().finally(() => this.#ledger.drain());
    this.tally.connectionFault = this.#connection.connectionFault;
  }

  async end(): Promise<void> {
    await this.drain().finally(() => this.#connection.end(this.tally.failures.length === 0));
  }

  /** True if the next file of its name may follow. */
  async #transfer(session: Sender, file: DueFile, steps: Steps | null): Promise<boolean> {
    const ahead = this.#names.aheadOf(file);
    if (ahead.length > 0) {
      await Promise.all(ahead);
      if (!session.isOpen || this.isOver) return false;
    }
    const content = await this.#ledger.admit(file);
    if (content === undefined) {
      if (file.waitsFor !== null) this.tally.countBehind(file, true);
      return false;
    }
    const order = ++this.#started;
    const outcome = content
      ? await this.#send(session, file, content, steps)
      : ({ kind: 'unusable', code: 'content-missing' } as const);
    const failuresBefore = this.#uploaded.get(file);
    this.#uploaded.delete(file);
    // Broken off by us: it stays marked as in flight, which is what it was.
    if (!outcome) return false;
    this.#ledger.record(file, outcome);
    this.tally.count(file, order, outcome, failuresBefore);
    this.#resizeWindow(outcome);
    if (outcome.kind === 'failed') return refusalsAfter(file, outcome.cause, this.lease) >= refusalsBeforeOvertaking;
    return outcome.kind === 'went';
  }

  async #send(session: Sender, file: DueFile, content: Content, steps: Steps | null): Promise<Outcome | null> {
    if (this.#connection.connectionFault) return { kind: 'not-tried', mayHaveLanded: false };
    let outgoing: Prepared | undefined;
    let { mayHaveLanded } = file;
    // The transport then compares the bytes, so a resend that finds its own at the target is delivered.
    const isResend = file.originKind === 'resend';
    const onUploaded = (): void => {
      this.#uploaded.set(file, this.tally.failures.length);
      this.#transfers.recheck();
    };
    const sendOnce = (headers?: OutgoingFile['headers']): Promise<Delivery> =>
      session
        .send({ id: file.id, headers, onUploaded, mayHaveLanded: mayHaveLanded || isResend, ...(outgoing as Prepared) })
        .catch((error) => {
          mayHaveLanded ||= error instanceof TransportError && error.mayHaveLanded;
          throw error;
        });
    const send: typeof sendOnce = (headers) =>
      despiteShortage(
        () => sendOnce(headers),
        () => session.isOpen && this.#connection.isUsable,
      );
    try {
      const { name, size, sha256 } = file;
      const as2 = this.#as2 && (await this.#as2.tryOf(file));
      if (as2?.outcome) return as2.outcome;
      outgoing = steps
        ? await this.#preparer.prepare(steps, file, content, as2?.mustRepeat)
        : { name, size, sha256, content };
      // Steps can take minutes. The next cycle sends what they have stored.
      if (steps && !(session.isOpen && this.#connection.isUsable)) return { kind: 'not-tried', mayHaveLanded: false };
      if ('bytes' in outgoing.content) checkBytes(outgoing.content.bytes, outgoing);
      return as2 ? await as2.send(outgoing, send) : { kind: 'went', delivery: await send() };
    } catch (error) {
      if (this.lease.cutOff.aborted) return null;
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return { kind: 'unusable', code: 'content-missing' };
      if (error instanceof ContentDamaged) return { kind: 'unusable', code: 'content-damaged' };
      if (isShortage(error)) return { kind: 'not-tried', mayHaveLanded };
      if (isTransient(error)) return { kind: 'no-room', cause: { code: 'disk-full' } };
      return this.#failure(error, outgoing !== undefined);
    }
  }

  /** `wasOffered` is for an error of our own, which does not tell how far the file got. */
  #failure(error: unknown, wasOffered = true): Outcome {
    const cause = this.#connection.causeOf(error);
    const traits = error instanceof TransportError ? error : { isConnectionFault: false, mayHaveLanded: wasOffered };
    if (cause.code === 'name-taken' && !traits.isConnectionFault) return { kind: 'name-taken', cause };
    return { kind: traits.isConnectionFault ? 'not-tried' : 'failed', cause, mayHaveLanded: traits.mayHaveLanded };
  }

  #resizeWindow({ kind }: Outcome): void {
    const { link } = this.#connection;
    if (!link) return;
    if (kind === 'went' || kind === 'name-taken' || kind === 'awaits-receipt')
      link.width = widened(link.width, concurrencyOf(this.lease.port));
    else if (kind === 'failed') link.width = Math.ceil(link.width / 2);
  }
}
