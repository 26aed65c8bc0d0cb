import type { Cause } from '@/lib/model/cause';
import { TransportError } from '@/lib/model/transport-error';
import { Control, Refused, type Server } from './control';
import { saysTooMany } from './replies';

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
  readonly #open = new Set<Control>();
  readonly #opening = new Set<Control>();
  readonly #idle: Control[] = [];
  readonly #waiting: Waiter[] = [];
  readonly #server: Server;

  constructor(
    first: Control,
    private readonly max: number,
    private readonly prepare: (control: Control) => Promise<void>,
  ) {
    this.#server = first.server;
    this.#adopt(first);
  }

  get isOpen(): boolean {
    return !this.#failure;
  }

  /** First come, first served. Each connection needs one `give`. */
  async take(): Promise<Control> {
    if (this.#failure) throw new TransportError(this.#failure, { isConnectionFault: true });
    return (
      this.#idle.pop() ??
      new Promise((resolve, reject) => {
        this.#waiting.push({ resolve, reject });
        this.#grow();
      })
    );
  }

  give(control: Control): void {
    if (control.failure) return;
    control.hasOffered = false;
    const waiter = this.#waiting.shift();
    if (waiter) {
      waiter.resolve(control);
      return;
    }
    this.#idle.push(control);
    if (this.#open.size === 1) return;
    this.#spareTimer = this.#spareTimer?.refresh() ?? setTimeout(() => this.#closeSpares(), spareIdleMs).unref();
  }

  /** Runs `begin` on a connection, and on another if the server says "too many". On success the caller must `give`. */
  async start<T>(begin: (control: Control) => Promise<T>): Promise<[Control, T]> {
    for (;;) {
      const control = await this.take();
      try {
        return [control, await begin(control)];
      } catch (error) {
        const hasOthers = this.#open.size > (control.failure ? 0 : 1);
        if (!(error instanceof Refused && saysTooMany(error.reply) && hasOthers)) {
          this.give(control);
          throw error;
        }
        this.#narrow(narrowMs);
        control.close();
      }
    }
  }

  async run<T>(work: (control: Control) => Promise<T>): Promise<T> {
    const [control, result] = await this.start(work);
    this.give(control);
    return result;
  }

  close(cause: Cause = { code: 'connection-lost', host: this.#server.host }): void {
    if (this.#failure) return;
    this.#failure = cause;
    clearTimeout(this.#spareTimer);
    for (const control of [...this.#open, ...this.#opening]) control.close();
    for (const { reject } of this.#waiting.splice(0)) reject(new TransportError(cause, { isConnectionFault: true }));
  }

  #adopt(control: Control): void {
    this.#open.add(control);
    control.onClose = () => {
      this.#open.delete(control);
      if (this.#idle.includes(control)) this.#idle.splice(this.#idle.indexOf(control), 1);
      if (this.#open.size === 0) this.close(control.failure);
    };
    if (control.failure) control.onClose();
    this.give(control);
  }

  #grow(): void {
    if (this.#failure || performance.now() < this.#narrowUntil) return;
    while (this.#opening.size < Math.min(this.#waiting.length, this.#open.size, this.max - this.#open.size)) {
      void this.#add();
    }
  }

  async #add(): Promise<void> {
    const control = new Control(this.#server);
    this.#opening.add(control);
    try {
      await this.prepare(control);
      this.#adopt(control);
    } catch (error) {
      control.close();
      // The password may have changed since the first login, and more tries could lock the account.
      const isLogin = error instanceof TransportError && error.cause.code === 'login';
      this.#narrow(isLogin ? Number.POSITIVE_INFINITY : narrowMs);
    }
    this.#opening.delete(control);
    this.#grow();
  }

  #narrow(forMs: number): void {
    this.#narrowUntil = Math.max(this.#narrowUntil, performance.now() + forMs);
  }

  #closeSpares(): void {
    for (const control of this.#idle.slice(0, this.#open.size - 1)) control.close();
    if (Number.isFinite(this.#narrowUntil)) this.#narrowUntil = 0;
  }
}
