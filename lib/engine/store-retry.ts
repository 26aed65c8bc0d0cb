import { setTimeout as delay } from 'node:timers/promises';
import { isTransient, withoutQuery } from '@/db/store/errors';

const retryEveryMs = 250;
const stalledAfterMs = 20_000;

/** Waits out a locked, unreachable or full store, since giving up on a record would repeat a delivery. */
export class StoreRetry {
  readonly #waiting = new Set<{ since: number }>();
  #hasGivenUp = false;

  async run<Value>(use: () => Promise<Value>): Promise<Value> {
    const wait = { since: performance.now() };
    this.#waiting.add(wait);
    try {
      for (;;) {
        try {
          return await use();
        } catch (thrown) {
          const error = withoutQuery(thrown);
          if (!isTransient(error) || this.#hasGivenUp) throw error;
          await delay(retryEveryMs);
        }
      }
    } finally {
      this.#waiting.delete(wait);
    }
  }

  get isStalled(): boolean {
    const [longest] = this.#waiting;
    return longest !== undefined && performance.now() - longest.since > stalledAfterMs;
  }

  /** At shutdown. What could not be recorded is sorted out at the next start. */
  giveUp(): void {
    this.#hasGivenUp = true;
  }
}
