import { incidentsToRemind } from '@/db/incidents/find';
import { updateIncident } from '@/db/incidents/track';
import { requirePort } from '@/db/ports/load';
import { raiseAlert } from '@/db/records/append';
import { type Routine, type RoutineOptions, startRoutine } from '@/db/routine';
import type { Tx } from '@/db/store/connection';
import { reminderMs } from '@/lib/backoff/incident';
import { isHeld } from '@/lib/model/port';

const incidentsAtOnce = 100;

async function remind(tx: Tx): Promise<void> {
  for (const incident of await incidentsToRemind(tx, incidentsAtOnce)) {
    if ((incident.remindAt as number) > tx.now) return;
    await updateIncident(tx, incident, { remindAt: tx.now + reminderMs });
    const { hold, state } = await requirePort(tx, incident.portId);
    if (isHeld(hold, tx.now)) continue;
    const { seq: incidentId, startedAt: since, cause } = incident;
    await raiseAlert(tx, incident.portId, {
      event: 'incident.reminder',
      incidentId,
      since,
      cause,
      filesWaiting: state.unsent,
    });
  }
}

/** Raises `incident.reminder`. The next one's time is stored, so a restart or a second instance repeats none. */
export function startReminderWatch(options: RoutineOptions): Routine {
  const { store } = options;

  async function pass(signal: AbortSignal): Promise<number | null> {
    for (;;) {
      const dueAt = (await incidentsToRemind(store.read, 1))[0]?.remindAt ?? null;
      if (dueAt === null || dueAt > store.clock.now() || signal.aborted) return dueAt;
      await store.write(remind);
    }
  }

  return startRoutine(options, { pass, wakesOn: ({ topics }) => topics.includes('incidents') });
}
