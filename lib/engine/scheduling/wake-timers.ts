import type { Clock } from '@/lib/model/clock';

// Timers cannot run for longer than about 24 days.
const longestSleepMs = 24 * 3_600_000;

/** A wake-up time for each port, on one timer. */
export class WakeTimers {
  readonly #times = new Map<string, number>();
  #timer: { at: number; cancel(): void } | null = null;

  constructor(
    private readonly clock: Clock,
    private readonly onDue: (portIds: string[]) => void,
  ) {}

  set(portId: string, at: number | null): void {
    if (at === null) this.#times.delete(portId);
    else {
      this.#times.set(portId, at);
      if (at < (this.#timer?.at ?? Infinity)) this.#sleepUntil(at);
    }
  }

  isDue(portId: string, now: number): boolean {
    return (this.#times.get(portId) ?? Infinity) <= now;
  }

  clear(): void {
    this.#times.clear();
    this.#timer?.cancel();
    this.#timer = null;
  }

  #sleepUntil(at: number): void {
    this.#timer?.cancel();
    const delayMs = Math.max(0, Math.min(at - this.clock.now(), longestSleepMs));
    this.#timer = { at, cancel: this.clock.after(delayMs, () => this.#fire()) };
  }

  #fire(): void {
    this.#timer = null;
    const now = this.clock.now();
    const due: string[] = [];
    let next = Infinity;
    for (const [portId, at] of this.#times) {
      if (at <= now) due.push(portId);
      else next = Math.min(next, at);
    }
    for (const portId of due) this.#times.delete(portId);
    if (next < Infinity) this.#sleepUntil(next);
    this.onDue(due);
  }
}
