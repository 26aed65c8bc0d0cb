export type Clock = {
  /** Milliseconds since the epoch. */
  now(): number;
  /** Calls back once, after a delay. Returns the function that cancels it. */
  after(delayMs: number, callback: () => void): () => void;
};

export const systemClock: Clock = {
  now: () => Date.now(),
  after(delayMs, callback) {
    const timer = setTimeout(callback, delayMs);
    return () => clearTimeout(timer);
  },
};
