import type { Reply } from './replies';

/** A request that waits for its answer. */
export class Pending {
  answer: Promise<unknown> | undefined;
  #settle: ((answer: unknown) => void) | undefined;

  constructor(readonly reply: Reply<unknown>) {
    this.answer = new Promise((settle) => {
      this.#settle = settle;
    });
  }

  resolve(answer: unknown): void {
    this.#settle?.(answer);
    // A map's outgrown tables still hold this entry, and would keep its data until the next full collection.
    this.answer = this.#settle = undefined;
  }

  /** Its answer may be left unawaited. */
  reject(error: unknown): void {
    this.answer?.catch(() => {});
    this.#settle?.(Promise.reject(error));
  }
}
