import { liveInstanceNames } from '@/db/instances';
import { allPortIds } from '@/db/ports/load';
import { shiftWaits } from '@/db/ports/shift-waits';
import { appendLog } from '@/db/records/append';
import { lastLogTime } from '@/db/records/tail';
import type { EngineContext } from '../context';

const lookEveryMs = 10_000;
const leastJumpMs = 60_000;
const portsPerJob = 100;

export async function recordJump({ store, storeRetry }: EngineContext, byMs: number): Promise<void> {
  const portIds = await storeRetry.run(() => allPortIds(store.read));
  // Every instance sees the same jump, and one of them deals with it.
  const [first] = await storeRetry.run(() => liveInstanceNames(store.read));
  if (first !== store.instance) return;
  await storeRetry.run(() =>
    store.write((tx) => appendLog(tx, null, { code: 'clock-jumped', seconds: Math.round(byMs / 1000) })),
  );
  for (let start = 0; byMs < 0 && start < portIds.length; start += portsPerJob) {
    await storeRetry.run(() => store.write((tx) => shiftWaits(tx, portIds.slice(start, start + portsPerJob), byMs)));
  }
}

/** Asked before a start writes to the log. Null unless the clock has been set back since the log's last row. */
export async function jumpWhileStopped({ store }: EngineContext): Promise<number | null> {
  const byMs = store.clock.now() - ((await lastLogTime(store.read)) ?? 0);
  return byMs <= -leastJumpMs ? byMs : null;
}

/** A clock set forward makes what was waiting run, once. A clock set back makes no wait longer. Returns its own stop. */
export function watchClock(context: EngineContext, onJump: () => void): () => void {
  const { clock } = context.store;
  // Only setting the clock changes this. A timer that is late, as in a frozen process, does not.
  const setting = (): number => clock.now() - clock.elapsedMs();
  let cancel: () => void;

  function lookLater(): void {
    const before = setting();
    cancel = clock.after(lookEveryMs, () => {
      const byMs = Math.round(setting() - before);
      if (Math.abs(byMs) >= leastJumpMs) recordJump(context, byMs).catch(context.onFault).finally(onJump);
      lookLater();
    });
  }

  lookLater();
  return () => cancel();
}
