import { TransportError } from '@/lib/model/transport-error';
import type { ConnectOptions } from '@/lib/transports/transport';

/** By default OpenSSH drops connections once ten have not logged in yet, and other clients need some of those. */
const mostAtOnce = 4;

export type WaitOptions = Pick<ConnectOptions, 'timeoutMs' | 'signal'>;

type Waiter = { admit(): void; timer: NodeJS.Timeout };

/** Lets only a few logins to one server be under way at once. The others wait in order. */
export class LoginGate {
  #active = 0;
  readonly #waiting = new Set<Waiter>();
  readonly #underWay = new Set<Promise<unknown>>();

  /** `logIn` must itself give up on `signal`. */
  async run<T>(options: WaitOptions, logIn: () => Promise<T>): Promise<T> {
    if (this.#active < mostAtOnce) this.#active++;
    else await this.#wait(options);
    let hasAnswered = true;
    const login = logIn();
    this.#underWay.add(login);
    try {
      return await login;
    } catch (error) {
      hasAnswered = !(error instanceof TransportError && error.cause.code === 'timeout');
      throw error;
    } finally {
      this.#active--;
      this.#underWay.delete(login);
      if (hasAnswered) for (const { timer } of this.#waiting) timer.refresh();
      if (this.#active < mostAtOnce) this.#waiting.values().next().value?.admit();
    }
  }

  /** Resolves when the logins that are under way now have ended. */
  async settled(): Promise<void> {
    await Promise.allSettled(this.#underWay);
  }

  /** A server that answers nobody for a whole time-out is not waited for: hundreds of ports would time out in turn. */
  #wait({ timeoutMs, signal }: WaitOptions): Promise<void> {
    signal.throwIfAborted();
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        this.#waiting.delete(waiter);
        clearTimeout(waiter.timer);
        signal.removeEventListener('abort', giveUp);
      };
      const giveUp = (): void => {
        leave();
        reject(signal.reason);
      };
      const admit = (): void => {
        leave();
        this.#active++;
        resolve();
      };
      const waiter = { admit, timer: setTimeout(admit, timeoutMs) };
      this.#waiting.add(waiter);
      signal.addEventListener('abort', giveUp);
    });
  }
}
