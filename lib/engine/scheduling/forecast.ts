import type { StoredPort } from '@/db/ports/load';
import { dueTimeOf } from '@/db/queue/timing';
import { pausedUntil } from '@/lib/backoff/standing';
import { isHeld } from '@/lib/model/port';
import { type DueTimes, dueTimes, earliest } from './plan';

/** When the first instance resumes, if the port is paused on every one. */
export function skippedUntil(port: StoredPort, liveInstances: string[], now: number): number | null {
  const pauseEnds = liveInstances.map((name) => pausedUntil(port.standings.get(name), now));
  return pauseEnds.includes(null) ? null : earliest(pauseEnds);
}

/** When automation next runs each direction, as the operator is told. Null if nothing is planned. */
export function nextRunTimes(port: StoredPort, liveInstances: string[], now: number): DueTimes {
  const resumeAt = skippedUntil(port, liveInstances, now);
  const due = dueTimes(port, resumeAt !== null);
  const nextScheduledSend = dueTimeOf(port.options.automation, now, port.state.progress.anchors.send) || null;

  function putOff(dueAt: number | null): number | null {
    if (dueAt === null) return null;
    const at = Math.max(dueAt, now, resumeAt ?? 0);
    return isHeld(port.hold, at) ? port.hold.until : at;
  }

  return { send: putOff(due.send ?? nextScheduledSend), receive: putOff(due.receive) };
}
