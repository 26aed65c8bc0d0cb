import { type Expiring, findExpiring } from '@/db/keys/expiring';
import { raiseAlert } from '@/db/records/append';
import { dayMs } from '@/db/retention/expiries';
import { type Routine, type RoutineOptions, startRoutine } from '@/db/routine';
import type { Db, Tx } from '@/db/store/connection';
import { daysUntil, expiryWarningDays } from '@/lib/model/key';

const lookEveryMs = 3_600_000;

/** Only the nearest warning that is due. A key that no port uses has none, until one does. */
async function dueWarnings(db: Db, now: number): Promise<(Expiring & { stage: number })[]> {
  const expiring = await findExpiring(db, now, now + expiryWarningDays[0] * dayMs);
  return expiring.flatMap((item) => {
    const stage = expiryWarningDays.findLast((days) => daysUntil(item.facts.expiresAt, now) <= days) as number;
    return item.portIds.length > 0 && stage < (item.warnedDays ?? Infinity) ? { ...item, stage } : [];
  });
}

async function warn(tx: Tx): Promise<void> {
  for (const { facts, portIds, stage, markWarned } of await dueWarnings(tx, tx.now)) {
    await markWarned(tx, stage);
    const days = daysUntil(facts.expiresAt, tx.now);
    for (const portId of portIds) await raiseAlert(tx, portId, { event: 'key.expiring', ...facts, days });
  }
}

/** Raises `key.expiring` for each port that is affected, paused or not. */
export function startExpiryWatch(options: RoutineOptions): Routine {
  const { store } = options;

  async function pass(): Promise<number> {
    const now = store.clock.now();
    if ((await dueWarnings(store.read, now)).length > 0) await store.write(warn);
    return now + lookEveryMs;
  }

  return startRoutine(options, { pass, wakesOn: ({ topics }) => topics.includes('keys') });
}
