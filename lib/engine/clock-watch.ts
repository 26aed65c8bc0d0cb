import { liveInstanceNames } from '@/db/instances';
import { allPortIds } from '@/db/ports/load';
import { shiftWaits } from '@/db/ports/shift-waits';
import { appendLog } from '@/db/records/append';
import type { Workshop } from './workshop';

const lookEveryMs = 10_000;
const leastJumpMs = 60_000;
const portsPerJob = 100;

async function recordJump({ store, patience }: Workshop, byMs: number): Promise<void> {
  const portIds = await patience.with(() => allPortIds(store.read));
  // Every instance sees the same jump, and one of them deals with it.
  const [first] = await patience.with(() => liveInstanceNames(store.read));
  if (first !== store.instance) return;
  await patience.with(() =>
    store.write((tx) => appendLog(tx, null, { code: 'clock-jumped', seconds: Math.round(byMs / 1000) })),
  );
  for (let start = 0; byMs < 0 && start < portIds.length; start += portsPerJob) {
    await patience.with(() => store.write((tx) => shiftWaits(tx, portIds.slice(start, start + portsPerJob), byMs)));
  }
}

/** A clock set forward makes what was waiting run, once. A clock set back makes no wait longer. Returns its own stop. */
export function watchClock(workshop: Workshop, onJump: () => void): () => void {
  const { clock } = workshop.store;
  let cancel: () => void;

  function lookLater(): void {
    const expected = clock.now() + lookEveryMs;
    cancel = clock.after(lookEveryMs, () => {
      const byMs = clock.now() - expected;
      if (Math.abs(byMs) >= leastJumpMs) recordJump(workshop, byMs).catch(workshop.onFault).finally(onJump);
      lookLater();
    });
  }

  lookLater();
  return () => cancel();
}
