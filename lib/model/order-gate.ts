export type Ticket = {
  /** Resolves once every earlier ticket has been released. Undefined if they already have. */
  readonly ready: Promise<void> | undefined;
  /** Lets the next one through. Call it on failure too: it may come before `ready`, and more than once. */
  release(): void;
};

/** Most tickets never wait, so a promise is made only for one that does. */
class QueuedTicket implements Ticket {
  #next: QueuedTicket | undefined;
  #hasTurn: boolean;
  #isReleased = false;
  #waiting: Promise<void> | undefined;
  #wake: (() => void) | undefined;

  constructor(previous: QueuedTicket | undefined) {
    this.#hasTurn = !previous || (previous.#hasTurn && previous.#isReleased);
    if (previous && !this.#hasTurn) previous.#next = this;
  }

  get ready(): Promise<void> | undefined {
    if (this.#hasTurn) return undefined;
    this.#waiting ??= new Promise((resolve) => {
      this.#wake = resolve;
    });
    return this.#waiting;
  }

  release(): void {
    this.#isReleased = true;
    let ticket: QueuedTicket = this;
    while (ticket.#hasTurn && ticket.#isReleased && ticket.#next) {
      const next = ticket.#next;
      ticket.#next = undefined;
      next.#hasTurn = true;
      next.#wake?.();
      ticket = next;
    }
  }
}

/** Lets work that runs side by side take one step in the order in which it took its tickets. */
export class OrderGate {
  #last: QueuedTicket | undefined;

  take(): Ticket {
    this.#last = new QueuedTicket(this.#last);
    return this.#last;
  }
}
