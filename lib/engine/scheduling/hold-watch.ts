import type { StoredPort } from '@/db/ports/load';
import { earliest } from '@/lib/backoff/next-run';
import type { EngineContext } from '../context';
import { WakeTimers } from './wake-timers';

/** A hold begins and ends by time alone. This makes a commit of each, so that open pages hear of it. */
export class HoldWatch {
  readonly #timers: WakeTimers;
  #announcing: Promise<unknown> = Promise.resolve();

  constructor({ store, storeRetry, onFault }: EngineContext) {
    this.#timers = new WakeTimers(store.clock, (portIds) => {
      if (portIds.length === 0) return;
      const announce = () => store.write(async (tx) => portIds.forEach((id) => void tx.touch('ports', id)));
      this.#announcing = storeRetry.run(announce).catch(onFault);
    });
  }

  watch({ id, hold }: StoredPort, now: number): void {
    // A time that has just passed stays set, so that it is still announced.
    if (this.#timers.isDue(id, now)) return;
    this.#timers.set(id, hold && earliest([hold.from, hold.until].filter((at) => at > now)));
  }

  idle(): Promise<unknown> {
    return this.#announcing;
  }

  clear(): void {
    this.#timers.clear();
  }
}
