import { Pace } from '@/lib/net/pace';

/** A file that waits behind others on a shared link can get a short piece late, and that alone is not too slow. */
const fewestPieces = 4;

/** Notices a download that comes in pieces so small that it would hold its port for ever. */
export class SlowDownloadWatch {
  #pieces = 0;
  #since = 0;
  readonly #pace: Pace;

  constructor(private readonly timeoutMs: number) {
    this.#pace = new Pace(timeoutMs);
  }

  /** Counts one more piece, and answers whether a whole time-out has passed without progress. */
  isTooSlow(bytes: number): boolean {
    if (this.#pace.countBytes(bytes)) this.#pieces = 0;
    else if (this.#pieces++ === 0) this.#since = performance.now();
    return this.#pieces >= fewestPieces && performance.now() - this.#since > this.timeoutMs;
  }
}
