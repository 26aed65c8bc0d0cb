import type { Deadline } from '@/lib/model/deadline';
import { dueTimesAfter, lastDueTime } from '@/lib/model/due-times';
import type { StoredPort } from '../ports/load';
import type { Db } from '../store/connection';
import { logPositionAt } from './files';
import type { NewResult } from './results';

const dayMs = 86_400_000;
/** A clock that jumps by years must not fill the store with misses. */
const longestCatchUpMs = 92 * dayMs;

/** The due time after `opensAt`, with nothing counted yet. */
async function resultAfter(db: Db, port: StoredPort, deadline: Deadline, opensAt: number): Promise<NewResult | null> {
  const [dueAt, nextDueAt] = dueTimesAfter(deadline, opensAt, 2);
  if (dueAt === undefined) return null;
  const { name, direction, mask, atLeast, warnSeconds } = deadline;
  return {
    portId: port.id,
    portSeq: port.seq,
    name,
    direction,
    mask,
    atLeast,
    opensAt,
    warnAt: dueAt - warnSeconds * 1000,
    dueAt,
    closesAt: nextDueAt ?? dueAt + dayMs,
    state: 'waiting',
    risk: null,
    isWarned: false,
    files: 0,
    lastFileAt: null,
    // An earlier port of this id has left its rows in the log.
    countedThrough: await logPositionAt(db, Math.max(opensAt, port.createdAt - 1)),
    checkAt: opensAt,
  };
}

/** The first due time of a deadline that is saved now. Files count from the time at which it would last have been due. */
export function firstResult(db: Db, port: StoredPort, deadline: Deadline, now: number): Promise<NewResult | null> {
  return resultAfter(db, port, deadline, lastDueTime(deadline, now) ?? Math.min(port.createdAt - 1, now));
}

/** The due time that follows one which has passed. */
export function followingResult(
  db: Db,
  port: StoredPort,
  deadline: Deadline,
  { dueAt }: NewResult,
  now: number,
): Promise<NewResult | null> {
  const oldestAt = now - longestCatchUpMs;
  return resultAfter(db, port, deadline, dueAt < oldestAt ? (lastDueTime(deadline, oldestAt) ?? dueAt) : dueAt);
}
