/** Less than this in a whole time-out is too slow. Short time-outs ask for less. */
const leastBytes = 1024;
const leastBytesPerSecond = 100;
/** For how many time-outs a server may say that it is still working. */
const keepAliveTimeouts = 10;

/** Tells a reply that moves from one that only keeps its connection alive, which could hold a port for ever. */
export class Pace {
  #bytes = 0;
  #keepAlivesUntil: number | undefined;

  constructor(private readonly timeoutMs: number) {}

  get hasBytesSinceProgress(): boolean {
    return this.#bytes > 0;
  }

  /** Whether these bytes, with those before them, are progress. */
  countBytes(count: number): boolean {
    this.#bytes += count;
    if (this.#bytes < Math.min(leastBytes, (leastBytesPerSecond * this.timeoutMs) / 1000)) return false;
    this.#bytes = 0;
    return true;
  }

  /** Whether one more "102 Processing", or the like, is progress. */
  countKeepAlive(): boolean {
    this.#keepAlivesUntil ??= performance.now() + keepAliveTimeouts * this.timeoutMs;
    return performance.now() < this.#keepAlivesUntil;
  }
}
