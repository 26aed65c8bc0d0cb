export type Turn = {
  /** Resolves once every earlier turn has been released. */
  ready: Promise<void>;
  /** Lets the next one through. Call it on failure too: it may come before `ready`, and more than once. */
  release(): void;
};

/** Lets files that upload side by side take their final names in the order in which they took their turns. */
export class Turnstile {
  #last: Promise<void> = Promise.resolve();

  take(): Turn {
    const ready = this.#last;
    let release = (): void => {};
    this.#last = new Promise((resolve) => {
      release = () => resolve(ready);
    });
    return { ready, release };
  }
}
