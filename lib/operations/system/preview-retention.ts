import { countExpired, expiriesOf } from '@/db/retention/expiries';
import { graceMs } from '@/db/retention/grace';
import { timelineAt } from '@/db/retention/skipped-time';
import type { Retention } from '@/lib/model/settings';
import type { Handler } from '../context';

/** What these periods would remove when they take effect, beyond what the saved ones remove by then. */
export const previewRetention: Handler<'previewRetention'> = async ({ store }, typed) => {
  const saved = (await store.settings()).retention;
  const wanted = {
    contentDays: typed.contentDays ?? saved.contentDays,
    recordDays: typed.recordDays ?? saved.recordDays,
  };
  const timeline = await timelineAt(store.read, store.clock.now() + graceMs);

  async function expiredUnder(retention: Retention, names: string[]): Promise<number> {
    let total = 0;
    for (const expiry of expiriesOf(store.read, retention, timeline))
      if (names.includes(expiry.name)) total += await countExpired(store.read, expiry);
    return total;
  }

  const more = async (...names: string[]): Promise<number> =>
    Math.max(0, (await expiredUnder(wanted, names)) - (await expiredUnder(saved, names)));
  return {
    contents: await more('contents'),
    fileRecords: await more('files'),
    logRows: await more('transactions', 'application'),
    auditRows: await more('audit'),
  };
};
