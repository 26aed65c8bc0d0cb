import { setTimeout as delay } from 'node:timers/promises';
import { lastLogSeq, logRowsAfter } from '@/db/records/tail';
import { reportUnlessTransient } from '@/db/store/errors';
import type { Store } from '@/db/store/store';
import { wordsFor } from '@/lib/i18n/words';
import { type Log, logFault } from './log';

const methodOfLevel = { info: 'info', warning: 'warn', error: 'error' } as const;
/** Between two reads. Nearly every commit touches `logs`, and few add to the application log. */
const throttleMs = 20;

/** Copies this instance's new application log rows to its process log. The returned function flushes them. */
export async function mirrorApplicationLog(store: Store, log: Log): Promise<() => Promise<void>> {
  let lastSeq = await lastLogSeq(store.read);
  let copied = Promise.resolve();
  let isQueued = false;

  async function copyNewRows(): Promise<void> {
    isQueued = false;
    for (const { seq, instance, level, portId, entry } of await logRowsAfter(store.read, lastSeq)) {
      lastSeq = seq;
      if (instance !== store.instance) continue;
      log[methodOfLevel[level]](
        { code: entry.code, portId: portId ?? undefined },
        wordsFor('en', 'UTC').logEntry(entry),
      );
    }
  }

  store.subscribe(({ topics }) => {
    if (isQueued || !topics.includes('logs')) return;
    isQueued = true;
    copied = copied
      .then(copyNewRows)
      .catch((error) => {
        // Rows that could not be read while the database was unreachable come with the next ones.
        reportUnlessTransient(error, (fault) => logFault(log, 'error', fault));
      })
      .then(() => delay(throttleMs));
  });
  return () => copied;
}
