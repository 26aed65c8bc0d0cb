import { setImmediate } from 'node:timers/promises';
import type { Control } from './control';

/** ProFTPD closes a connection that has moved no file for five minutes, so each is shared only for a while. */
const turnMs = 5000;

type Lender = { take(): Promise<Control>; give(control: Control): void };
type Turn = { control: Promise<Control>; uses: Set<Promise<unknown>>; endsAt: number };

/** Lends one connection to all who ask while it is in use, so that their commands reach the server in order. */
export class SharedControl {
  #turn: Turn | undefined;

  constructor(private readonly lender: Lender) {}

  run<T>(work: (control: Control) => Promise<T>): Promise<T> {
    if (!this.#turn?.uses.size || performance.now() > this.#turn.endsAt) this.#turn = this.#turnAfter(this.#turn);
    const { control, uses } = this.#turn;
    const use: Promise<T> = control.then((lent) =>
      work(lent).finally(() => {
        uses.delete(use);
        if (uses.size === 0) this.lender.give(lent);
      }),
    );
    uses.add(use);
    return use;
  }

  /** It begins when the last turn's commands are answered, and a waiting transfer has had that connection. */
  #turnAfter(last: Turn | undefined): Turn {
    const control = last?.uses.size
      ? Promise.allSettled(last.uses)
          .then(() => setImmediate())
          .then(() => this.lender.take())
      : this.lender.take();
    return { control, uses: new Set(), endsAt: performance.now() + turnMs };
  }
}
