import { type Clock, systemClock } from '@/lib/model/clock';
import { type Queryable, query } from './postgres-client';

const syncEveryMs = 10_000;
const toleranceMs = 100;

/** Every instance uses the database's clock, so that their own clocks need not agree. */
export async function followDatabaseClock(pool: Queryable): Promise<{ clock: Clock; stop(): void }> {
  let offsetMs = 0;

  async function sync(): Promise<void> {
    const askedAt = performance.now();
    const rows = await query(pool, 'select extract(epoch from clock_timestamp()) * 1000');
    const errorMs = (performance.now() - askedAt) / 2;
    const measuredMs = Number(rows[0]?.[0]) - (askedAt + errorMs);
    if (Math.abs(measuredMs - offsetMs) > errorMs + toleranceMs) offsetMs = measuredMs;
  }

  await sync();
  // While the database is unreachable, the last offset is kept.
  const timer = setInterval(() => sync().catch(() => {}), syncEveryMs).unref();
  return {
    clock: { ...systemClock, now: () => Math.round(performance.now() + offsetMs) },
    stop: () => clearInterval(timer),
  };
}
