import type { Session } from '@/lib/transports/transport';
import type { WaitOptions } from './login-gate';

/** How long after a refusal a server is taken to allow few sessions. */
const limitedForMs = 3_600_000;
/** A server may go on counting a session for a moment after we have closed it. */
const closingMs = 2000;
/** Most have noticed by then. */
export const noticedMs = 250;

/** One of our sessions, as its server counts it. */
export type Seat = { session: Session; account: string; isIdle: boolean };

/** The sessions that this process has at one server, whichever ports they belong to. */
export class ServerSessions {
  readonly #seats = new Set<Seat>();
  readonly #waiting = new Set<{ account: string; wake(): void }>();
  #limitedUntil = 0;
  #idleClosedAt = -Infinity;
  #closingIdle: Promise<boolean> | null = null;
  #lastClosed: { account: string; at: number } | null = null;

  /** Whether an idle session could keep another out. */
  get isLimited(): boolean {
    return this.#waiting.size > 0 || performance.now() < this.#limitedUntil;
  }

  add(session: Session, account: string): Seat {
    const seat = { session, account, isIdle: false };
    this.#seats.add(seat);
    return seat;
  }

  /** Closes the session, and gives its place to one that waits: of the same account if there is one. */
  close(seat: Seat): void {
    seat.session.close();
    if (!this.#seats.delete(seat)) return;
    this.#lastClosed = { account: seat.account, at: performance.now() };
    this.wakeNext(seat.account);
  }

  wakeNext(account: string): void {
    const waiting = [...this.#waiting];
    (waiting.find((waiter) => waiter.account === account) ?? waiting[0])?.wake();
  }

  /** Closes the idle sessions, and for a while keeps no more. */
  makeRoom(): void {
    this.#limitedUntil = performance.now() + limitedForMs;
    for (const seat of this.#seats) if (seat.isIdle) this.close(seat);
  }

  /**
   * For a refused transfer, which may have any other reason. Resolves with true once the server has had time to notice,
   * and again, after ever longer waits, for as long as it may still be counting.
   */
  closeIdle(): Promise<boolean> {
    if ([...this.#seats].some(({ isIdle, session }) => isIdle && session.isOpen)) {
      this.makeRoom();
      this.#idleClosedAt = performance.now();
    }
    const sinceMs = performance.now() - this.#idleClosedAt;
    if (sinceMs < closingMs) {
      this.#closingIdle ??= new Promise<boolean>((resolve) =>
        setTimeout(resolve, Math.max(noticedMs, sinceMs), true),
      ).finally(() => {
        this.#closingIdle = null;
      });
    }
    return this.#closingIdle ?? Promise.resolve(false);
  }

  /** Without an account, of any. */
  hasOpen(account?: string): boolean {
    return [...this.#seats].some((seat) => seat.session.isOpen && (account ?? seat.account) === seat.account);
  }

  hasJustClosed(since: number, account: string): boolean {
    const last = this.#lastClosed;
    return last !== null && last.at > since - closingMs && last.account === account;
  }

  /** Resolves when it is this caller's turn after a session has closed, or at the time-out or the signal. */
  nextClose(account: string, { timeoutMs, signal }: WaitOptions): Promise<void> {
    return new Promise((resolve) => {
      const wake = (): void => {
        this.#waiting.delete(waiter);
        clearTimeout(timer);
        signal.removeEventListener('abort', wake);
        resolve();
      };
      const waiter = { account, wake };
      const timer = setTimeout(wake, timeoutMs);
      this.#waiting.add(waiter);
      signal.addEventListener('abort', wake);
      if (signal.aborted) wake();
    });
  }
}
