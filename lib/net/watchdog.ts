/**
 * Calls `onTimeout` when work is under way and nothing has moved for `timeoutMs`.
 * Reporting work or progress only notes the time; one timer serves any number of files, and lapses when idle.
 */
export class Watchdog {
  #busy = 0;
  #movedAt = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly timeoutMs: number,
    private readonly onTimeout: () => void,
  ) {}

  /** We now wait for the partner. Each call needs one `end`. More work for a silent partner is no progress. */
  begin(): void {
    if (this.#busy++ === 0) this.progress();
    this.#timer ??= this.#checkIn(this.timeoutMs);
  }

  end(): void {
    this.#busy--;
    this.progress();
  }

  progress(): void {
    this.#movedAt = performance.now();
  }

  async watch<T>(work: Promise<T>): Promise<T> {
    this.begin();
    try {
      return await work;
    } finally {
      this.end();
    }
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #checkIn(delayMs: number): NodeJS.Timeout {
    // If this process was held up, the partner's answer may be waiting: let the sockets be read first.
    const timer = setTimeout(() => setImmediate(() => this.#timer === timer && this.#check()), delayMs).unref();
    return timer;
  }

  #check(): void {
    this.#timer = undefined;
    if (this.#busy === 0) return;
    const leftMs = this.#movedAt + this.timeoutMs - performance.now();
    if (leftMs > 0) this.#timer = this.#checkIn(leftMs);
    else this.onTimeout();
  }
}
