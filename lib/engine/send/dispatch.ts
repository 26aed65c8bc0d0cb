import type { Content } from '@/db/payloads/rows';
import { type DueFile, triesBeforeOvertaking } from '@/db/queue/due';
import type { SendTally } from '@/lib/backoff/verdict';
import { ContentDamaged, checkBytes } from '@/lib/disk/checked-content';
import { despiteShortage } from '@/lib/disk/despite-shortage';
import type { Agent } from '@/lib/model/actor';
import type { Cause } from '@/lib/model/cause';
import { isShortage } from '@/lib/model/shortage';
import { TransportError } from '@/lib/model/transport-error';
import type { Delivery, Sender } from '@/lib/transports/transport';
import { CycleConnection } from '../connections/cycle-connection';
import { concurrencyOf } from '../connections/session-pool';
import type { PortLease } from '../runs/port-lease';
import type { FailedSend } from '../runs/report';
import { TaskGroup } from '../runs/task-group';
import { type Outcome, SendLedger } from './ledger';
import { NameOrder } from './name-order';

/** The window once one more file has gone. One goes, then a quarter of `most`, and then the window is full. */
function widened(width: number, most: number): number {
  return Math.min(width + Math.ceil(most / 4), most);
}

/** Sends the files that it is offered, side by side, and keeps the tally. Which files, and when to stop, is the cycle's matter. */
export class Dispatch {
  readonly tally: SendTally<FailedSend> = { went: 0, lastWentOrder: 0, failures: [], connectionFault: null };
  failuresInARow = 0;
  /** Files that ended as Error because their contents are missing or damaged. That says nothing about the port. */
  readonly unusable: Cause[] = [];
  /** A file was passed over, since an earlier one of its name must go first. */
  hasLeftOneBehind = false;
  readonly #connection: CycleConnection<'send'>;
  readonly #ledger: SendLedger;
  readonly #names = new NameOrder();
  readonly #transfers = new TaskGroup();
  readonly #records = new TaskGroup();
  #started = 0;

  constructor(
    private readonly lease: PortLease,
    by: Agent,
  ) {
    this.#connection = new CycleConnection(lease, 'send');
    this.#ledger = new SendLedger(lease, by);
  }

  get isOver(): boolean {
    return !this.#connection.isUsable || this.#transfers.hasFailed;
  }

  untilRoom(): Promise<void> {
    return this.#transfers.fewerThan(() => this.#connection.link?.width ?? 1);
  }

  /** Resolves when the file has started or been passed over. */
  async offer(file: DueFile): Promise<void> {
    const mayGo = await this.#names.mayGo(file);
    this.hasLeftOneBehind ||= !mayGo;
    const session = mayGo && (await this.#connection.session());
    if (!session) return;
    const transfer = this.#transfer(session, file, ++this.#started);
    this.#names.follow(file, transfer);
    this.#transfers.add(transfer);
  }

  /** Until every file that started has ended and is recorded. */
  async drain(): Promise<void> {
    await this.#transfers.drain().finally(() => this.#records.drain());
    this.tally.connectionFault = this.#connection.connectionFault;
  }

  async end(): Promise<void> {
    await this.drain().finally(() => this.#connection.end(this.tally.failures.length === 0));
  }

  /** True if the next file of its name may follow. */
  async #transfer(session: Sender, file: DueFile, order: number): Promise<boolean> {
    const content = await this.#ledger.admit(file);
    if (content === undefined) return false;
    const outcome = content
      ? await this.#send(session, file, content)
      : ({ kind: 'unusable', code: 'content-missing' } as const);
    // Broken off by us: it stays marked as in flight, which is what it was.
    if (!outcome) return false;
    this.#records.add(this.#ledger.record(file, outcome));
    this.#count(file, order, outcome);
    if (outcome.kind === 'failed') return !this.lease.isManual && file.failedTries + 1 >= triesBeforeOvertaking;
    return outcome.kind === 'went';
  }

  async #send(session: Sender, file: DueFile, content: Content): Promise<Outcome | null> {
    if (this.#connection.connectionFault) return { kind: 'not-tried', mayHaveLanded: false };
    const { id, name, size, sha256 } = file;
    let { mayHaveLanded } = file;
    const send = (): Promise<Delivery> =>
      session.send({ id, name, size, sha256, content, mayHaveLanded }).catch((error) => {
        mayHaveLanded ||= error instanceof TransportError && error.mayHaveLanded;
        throw error;
      });
    try {
      if ('bytes' in content) checkBytes(content.bytes, file);
      return { kind: 'went', delivery: await despiteShortage(send, () => session.isOpen && this.#connection.isUsable) };
    } catch (error) {
      if (this.lease.cutOff.aborted) return null;
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return { kind: 'unusable', code: 'content-missing' };
      if (error instanceof ContentDamaged) return { kind: 'unusable', code: 'content-damaged' };
      if (isShortage(error)) return { kind: 'not-tried', mayHaveLanded };
      const cause = this.#connection.causeOf(error);
      const traits = error instanceof TransportError ? error : { isConnectionFault: false, mayHaveLanded: true };
      return { kind: traits.isConnectionFault ? 'not-tried' : 'failed', cause, mayHaveLanded: traits.mayHaveLanded };
    }
  }

  #count(file: DueFile, order: number, outcome: Outcome): void {
    const { tally } = this;
    const { link } = this.#connection;
    if (outcome.kind === 'went') {
      tally.went++;
      tally.lastWentOrder = Math.max(tally.lastWentOrder, order);
      this.failuresInARow = 0;
      if (link) link.width = widened(link.width, concurrencyOf(this.lease.port));
    } else if (outcome.kind === 'failed') {
      tally.failures.push({ file, order, wasSuspect: file.isSuspect, cause: outcome.cause });
      this.failuresInARow++;
      if (link) link.width = Math.ceil(link.width / 2);
    } else if (outcome.kind === 'unusable') this.unusable.push({ code: outcome.code });
  }
}
