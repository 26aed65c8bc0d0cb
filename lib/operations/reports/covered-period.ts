import { dayMs } from '@/db/retention/expiries';
import type { Store } from '@/db/store/store';
import { overlapOf, type Span } from '@/lib/model/spans';

/** The part of a period that has passed and not expired. Beyond it, missing incidents would read as perfect availability. */
export async function coveredPeriod(store: Store, period: Span): Promise<Span> {
  const now = store.clock.now();
  const { recordDays } = (await store.settings()).retention;
  return overlapOf(period, { from: now - recordDays * dayMs, until: now });
}
