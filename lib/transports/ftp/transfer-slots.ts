import { setTimeout } from 'node:timers/promises';
import { AdaptiveLimit } from '@/lib/net/adaptive-limit';
import type { ConnectOptions } from '../transport';
import { Refused } from './control';
import { beginTransfer, type Transfer } from './data-connection';
import type { Pool } from './pool';
import { isAtLimit } from './replies';

const longestPauseMs = 2000;

/** Begins a session's uploads and downloads, as many at once as the server allows. */
export class TransferSlots {
  /** Servers word their limits in any way, so every refusal counts as one until it comes with nothing else open. */
  readonly #limit: AdaptiveLimit;

  constructor(
    private readonly pool: Pool,
    private readonly options: Pick<ConnectOptions, 'concurrency' | 'makeRoom'>,
  ) {
    this.#limit = new AdaptiveLimit(options.concurrency, (error) => error instanceof Refused);
  }

  /** On success the caller must `end` it. A limit that other programs have used up is waited for, until the time-out. */
  async begin(command: string, path: string, from = 0): Promise<Transfer> {
    const deadline = performance.now() + this.pool.server.timeoutMs;
    for (let pauseMs = 50; ; pauseMs = Math.min(longestPauseMs, pauseMs * 2)) {
      try {
        return await this.#limit.acquire(() => this.#begin(command, path, from));
      } catch (error) {
        if (!(error instanceof Refused && this.pool.isOpen)) throw error;
        if (await this.options.makeRoom?.()) continue;
        if (!isAtLimit(error.reply) || performance.now() + pauseMs > deadline) throw error;
        await setTimeout(pauseMs);
      }
    }
  }

  end({ control }: Transfer): void {
    this.pool.give(control);
    this.#limit.release();
  }

  async #begin(command: string, path: string, from: number): Promise<Transfer> {
    const control = await this.pool.takeForTransfer();
    return beginTransfer(control, command, path, from).catch((error) => {
      this.pool.give(control);
      if (error instanceof Refused && isAtLimit(error.reply)) this.pool.shrink();
      throw error;
    });
  }
}
