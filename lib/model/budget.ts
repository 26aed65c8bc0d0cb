/** Shares out a fixed amount, such as bytes of memory or threads, first come first served. */
export class Budget {
  #free: number;
  readonly #waiting = new Set<{ amount: number; admit(): void }>();

  constructor(total: number) {
    this.#free = total;
  }

  /** No more than the total. Each call needs one `give` of the same amount. */
  take(amount: number): Promise<void> | undefined {
    if (amount === 0) return;
    if (this.#waiting.size > 0 || amount > this.#free)
      return new Promise((admit) => this.#waiting.add({ amount, admit }));
    this.#free -= amount;
  }

  /** Holds the amount for as long as `work` lasts. */
  spend<Value>(amount: number, work: () => Promise<Value>): Promise<Value> {
    return amount === 0
      ? work()
      : Promise.resolve(this.take(amount))
          .then(work)
          .finally(() => this.give(amount));
  }

  give(amount: number): void {
    this.#free += amount;
    for (const next of this.#waiting) {
      if (next.amount > this.#free) return;
      this.#waiting.delete(next);
      this.#free -= next.amount;
      next.admit();
    }
  }
}
