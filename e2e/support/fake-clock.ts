/** A clock that moves only when told to. `settle` is awaited after each timer, so that the work it began is done first. */
export function fakeClock(start = '2027-03-01T08:00:00Z') {
  let now = Date.parse(start);
  let jumpedMs = 0;
  const timers = new Set<{ at: number; callback: () => void }>();
  return {
    now: () => now,
    elapsedMs: () => now - jumpedMs,
    after(delayMs, callback) {
      const timer = { at: now + delayMs, callback };
      timers.add(timer);
      return () => void timers.delete(timer);
    },
    async advance(ms, settle = async () => {}) {
      const end = now + ms;
      for (;;) {
        await settle();
        const [next] = [...timers].filter(({ at }) => at <= end).sort((a, b) => a.at - b.at);
        if (!next) break;
        timers.delete(next);
        now = Math.max(now, next.at);
        next.callback();
      }
      now = end;
    },
    /** Sets the time as an administrator would: timers still run for the delay that they were given. */
    jump(ms) {
      now += ms;
      jumpedMs += ms;
      for (const timer of timers) timer.at += ms;
    },
    /** Time really passes, as for a process that is suspended: its timers run late, at the next `advance`. */
    freeze(ms) {
      now += ms;
    },
  };
}
