const successesPerWidening = 200;

/**
 * Holds open files or connections to what a server allows. It starts wide, narrows when the server refuses one
 * while others are open, and widens again slowly, in case the refusal had another reason.
 *
 * Never wait for a turn while holding a slot: the file before may need that slot.
 */
export class AdaptiveLimit {
  #limit: number;
  #active = 0;
  #started = 0;
  #successes = 0;
  readonly #waiting: (() => void)[] = [];

  constructor(
    private readonly max: number,
    /** Whether an error could mean "too many". One that also comes with nothing else open is thrown. */
    private readonly isRefusal: (error: unknown) => boolean,
  ) {
    this.#limit = max;
  }

  /** Runs `open` in a slot, again if it is refused. On success the caller holds the slot until `release`. */
  async acquire<T>(open: () => Promise<T>): Promise<T> {
    for (let refusals = 0; ; refusals++) {
      if (this.#active < this.#limit) this.#active++;
      else await new Promise<void>((admit) => (refusals ? this.#waiting.unshift(admit) : this.#waiting.push(admit)));
      const beganAlone = this.#active === 1;
      const number = ++this.#started;
      try {
        return await open();
      } catch (error) {
        const isRefusal = this.isRefusal(error);
        const wasAlone = beganAlone && this.#started === number;
        const others = this.#active - 1;
        if (isRefusal) this.#setLimit(wasAlone ? this.max : Math.min(this.#limit, refusals ? others >> 1 : others));
        this.#active--;
        this.#admit();
        if (!isRefusal || wasAlone) throw error;
      }
    }
  }

  release(): void {
    this.#active--;
    if (++this.#successes >= successesPerWidening) this.#setLimit(this.#limit + 1);
    this.#admit();
  }

  #setLimit(limit: number): void {
    this.#limit = Math.max(1, Math.min(this.max, limit));
    this.#successes = 0;
  }

  #admit(): void {
    while (this.#active < this.#limit && this.#waiting.length > 0) {
      this.#active++;
      this.#waiting.shift()?.();
    }
  }
}
