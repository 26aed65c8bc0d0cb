import type { Cause } from '@/lib/model/cause';
import { TransportError } from '@/lib/model/transport-error';
import { Control, type Server } from './control';
import { answersPipelined } from './pipelining';
import { SharedControl } from './shared-control';

/** How long the pool stays narrow after a refusal. */
const narrowMs = 5 * 60_000;
/** Spare connections close soon, since the account may have few and other ports may need them. */
const spareIdleMs = 3000;

type Waiter = { resolve(control: Control): void; reject(error: unknown): void };

/**
 * A session's connections. It starts with one that has logged in, and adds more in the background while work waits,
 * at most doubling. One that is refused fails no file: the work goes to those that are open.
 */
export class Pool {
  #failure: Cause | undefined;
  #narrowUntil = 0;
  #spareTimer: NodeJS.Timeout | undefined;
  readonly #shared = new SharedControl(this);
  readonly #open = new Set<Control>();
  readonly #opening = new Set<Control>();
  readonly #idle: Control[] = [];
  readonly #commands: Waiter[] = [];
  readonly #transfers: Waiter[] = [];
  readonly server: Server;

  constructor(
    first: Control,
    private readonly max: number,
    private readonly prepare: (control: Control) => Promise<void>,
  ) {
    this.server = first.server;
    this.#adopt(first);
  }

  get isOpen(): boolean {
    return !this.#failure;
  }

  /** For a few commands. First come, first served. Each connection needs one `give`. */
  take(): Promise<Control> {
    const control = this.#waitIn(this.#commands);
    this.#serve(this.#commands);
    this.#grow();
    return control;
  }

  /** Commands go first: a name that was seen to be free must not wait behind an upload before it is taken. */
  takeForTransfer(): Promise<Control> {
    const control = this.#waitIn(this.#transfers);
    this.#serveTransfers();
    this.#grow();
    return control;
  }

  give(control: Control): void {
    if (control.failure) return;
    control.hasOffered = false;
    control.isReplyOwed = false;
    this.#idle.push(control);
    this.#serve(this.#commands);
    this.#serveTransfers();
    if (this.#open.size === 1) return;
    this.#spareTimer = this.#spareTimer?.refresh() ?? setTimeout(() => this.#closeSpares(), spareIdleMs).unref();
  }

  async run<T>(work: (control: Control) => Promise<T>): Promise<T> {
    const control = await this.take();
    return work(control).finally(() => this.give(control));
  }

  /** Like `run`, but where the server pipelines, on a connection that others use too. */
  share<T>(work: (control: Control, isPipelined: boolean) => Promise<T>): Promise<T> {
    return this.server.pipelining === 'yes'
      ? this.#shared.run((control) => work(control, true))
      : this.run((control) => work(control, false));
  }

  /** For a server that is at a limit. It may count idle connections too, so those close. */
  shrink(): void {
    this.#closeSpares();
    this.#narrow(narrowMs);
  }

  close(cause: Cause = { code: 'connection-lost', host: this.server.host }): void {
    if (this.#failure) return;
    this.#failure = cause;
    clearTimeout(this.#spareTimer);
    for (const control of [...this.#open, ...this.#opening]) control.close();
    for (const { reject } of [...this.#commands.splice(0), ...this.#transfers.splice(0)])
      reject(new TransportError(cause, { isConnectionFault: true }));
  }

  #waitIn(queue: Waiter[]): Promise<Control> {
    return new Promise((resolve, reject) => {
      if (this.#failure) throw new TransportError(this.#failure, { isConnectionFault: true });
      queue.push({ resolve, reject });
    });
  }

  /** The next command for a file whose transfer has just ended is asked for before this runs. */
  #serveTransfers(): void {
    if (this.#transfers.length > 0) setImmediate(() => this.#serve(this.#transfers));
  }

  #serve(queue: Waiter[]): void {
    while (queue.length > 0 && this.#idle.length > 0) queue.shift()?.resolve(this.#idle.pop() as Control);
  }

  #adopt(control: Control): void {
    this.#open.add(control);
    control.onClose = () => {
      this.#open.delete(control);
      if (this.#idle.includes(control)) this.#idle.splice(this.#idle.indexOf(control), 1);
      // One that a firewall dropped during a transfer is replaced, so that the file can be checked.
      if (this.#open.size === 0 && control.isReplyOwed && !this.#failure) void this.#add();
      else if (this.#open.size === 0) this.close(control.failure);
      else if (!control.isReplyOwed) this.#narrow(narrowMs);
    };
    if (control.failure) control.onClose();
    this.give(control);
  }

  #grow(): void {
    if (this.#failure || performance.now() < this.#narrowUntil) return;
    const waiting = this.#commands.length + this.#transfers.length - this.#idle.length;
    while (this.#opening.size < Math.min(waiting, this.#open.size, this.max - this.#open.size)) {
      void this.#add();
    }
  }

  async #add(): Promise<void> {
    const control = new Control(this.server);
    this.#opening.add(control);
    try {
      await this.prepare(control);
      if (this.server.pipelining === 'unchecked') this.#checkPipelining();
      this.#adopt(control);
    } catch (error) {
      control.close();
      if (this.#open.size === 0) this.close(error instanceof TransportError ? error.cause : undefined);
      // The password may have changed since the first login, and more tries could lock the account.
      const isLogin = error instanceof TransportError && error.cause.code === 'login';
      this.#narrow(isLogin ? Number.POSITIVE_INFINITY : narrowMs);
    }
    this.#opening.delete(control);
    this.#grow();
  }

  #checkPipelining(): void {
    this.server.pipelining = 'no';
    const allow = (isAnswered: boolean): void => {
      if (isAnswered) this.server.pipelining = 'yes';
    };
    this.run(answersPipelined).then(allow, () => {});
  }

  #narrow(forMs: number): void {
    this.#narrowUntil = Math.max(this.#narrowUntil, performance.now() + forMs);
  }

  #closeSpares(): void {
    for (const control of this.#idle.slice(0, this.#open.size - 1)) control.close();
    if (Number.isFinite(this.#narrowUntil)) this.#narrowUntil = 0;
  }
}
