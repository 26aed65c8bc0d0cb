export type Ticket = {
  /** Resolves once every earlier ticket has been released. */
  ready: Promise<void>;
  /** Lets the next one through. Call it on failure too: it may come before `ready`, and more than once. */
  release(): void;
};

/** Lets files that upload side by side take their final names in the order in which they took their tickets. */
export class OrderGate {
  #last: Promise<void> = Promise.resolve();

  take(): Ticket {
    const ready = this.#last;
    let release = (): void => {};
    this.#last = new Promise((resolve) => {
      release = () => resolve(ready);
    });
    return { ready, release };
  }
}
