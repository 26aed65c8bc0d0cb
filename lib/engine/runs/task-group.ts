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
    this.#wake?.();
  };

  /** The limit is asked for again as each task ends, since it moves. */
  async fewerThan(limit: () => number): Promise<void> {
    while (this.#size >= limit()) await new Promise<void>((resolve) => (this.#wake = resolve));
  }

  async drain(): Promise<void> {
    await this.fewerThan(() => 1);
    if (this.#failure) throw this.#failure.error;
  }
}
