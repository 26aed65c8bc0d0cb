export type Clock = {
  /** Milliseconds since the epoch. */
  now(): number;
  /** Milliseconds since some fixed moment. Setting the clock does not move it. */
  elapsedMs(): number;
  /** Calls back once, after a delay. Returns the function that cancels it. */
  after(delayMs: number, callback: () => void): () => void;
};

export const systemClock: Clock = {
  now: () => Date.now(),
  elapsedMs: () => performance.now(),
  after(delayMs, callback) {
    const timer = setTimeout(callback, delayMs);
    return () => clearTimeout(timer);
  },
};
