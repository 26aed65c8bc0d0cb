/** The transfers under way in one cycle. One dispatcher waits on it. The first error that a task throws is kept for `drain`. */
export class TaskGroup {
  #size = 0;
  #wake: (() => void) | null = null;
  #failure: { error: unknown } | null = null;

  get hasFailed(): boolean {
    return this.#failure !== null;
  }

  add(task: Promise<unknown>): void {
    this.#size++;
    task.then(this.#done, (error) => {
      this.#failure ??= { error };
      this.#done();
    });
  }

  readonly #done = (): void => {
    this.#size--;
    this.recheck();
  };

  /** For a limit that has risen. */
  recheck(): void {
    this.#wake?.();
  }

  /** Undefined if there already are. The limit is asked for again as each task ends, since it moves. */
  fewerThan(limit: () => number): Promise<void> | undefined {
    if (this.#size < limit()) return undefined;
    return new Promise<void>((resolve) => (this.#wake = resolve)).then(() => this.fewerThan(limit));
  }

  async drain(): Promise<void> {
    await this.fewerThan(() => 1);
    if (this.#failure) throw this.#failure.error;
  }
}
