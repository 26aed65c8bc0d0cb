import { deleteBreach, insertBreach, watchedPortIds } from '@/db/alerts/breaches';
import { raiseAlert } from '@/db/records/append';
import { type Routine, type RoutineOptions, startRoutine } from '@/db/routine';
import type { Tx } from '@/db/store/connection';
import type { Change } from '@/lib/model/change';
import { type Review, reviewLimits } from './limits';

/** Ports that change are looked at together, this much later, so that a busy one costs next to nothing. */
const lookAfterMs = 1000;
const portsAtOnce = 200;

async function recordBreaches(tx: Tx, portIds: string[]): Promise<Review> {
  const review = await reviewLimits(tx, portIds, tx.now);
  for (const { portId, event } of review.ended) await deleteBreach(tx, portId, event);
  for (const { breach, alert } of review.begun) {
    await insertBreach(tx, breach);
    await raiseAlert(tx, breach.portId, alert);
  }
  return review;
}

/** Raises the two limit alerts. It looks at a port only when that has changed, or its limit is due. */
export function startLimitWatch(options: RoutineOptions): Routine {
  const { store } = options;
  const dueAt = new Map<string, number>();
  let firstDueAt = Infinity;
  let changed: Set<string> | 'all' = 'all';
  let lookAt = 0;

  function wakesOn({ topics, ports }: Change): boolean {
    if (!topics.includes('ports') && !topics.includes('files')) return false;
    if (ports === 'all' || changed === 'all') changed = 'all';
    else for (const id of ports) changed.add(id);
    if (lookAt !== Infinity) return false;
    lookAt = store.clock.now() + lookAfterMs;
    return true;
  }

  async function look(portIds: string[]): Promise<void> {
    let review = await reviewLimits(store.read, portIds, store.clock.now());
    if (review.begun.length + review.ended.length > 0) review = await store.write((tx) => recordBreaches(tx, portIds));
    for (const id of portIds) dueAt.delete(id);
    for (const [id, at] of review.dueAt) dueAt.set(id, at);
  }

  async function pass(signal: AbortSignal): Promise<number | null> {
    const now = store.clock.now();
    const hasClockGoneBack = lookAt !== Infinity && lookAt > now + lookAfterMs;
    if (Math.min(lookAt, firstDueAt) <= now || hasClockGoneBack) {
      const touched = changed;
      changed = new Set();
      lookAt = Infinity;
      try {
        const ids = new Set(touched === 'all' ? await watchedPortIds(store.read) : touched);
        for (const [id, at] of dueAt) if (at <= now) ids.add(id);
        for (const rest = [...ids]; rest.length > 0 && !signal.aborted; ) await look(rest.splice(0, portsAtOnce));
      } catch (error) {
        changed = 'all';
        lookAt = 0;
        throw error;
      }
      firstDueAt = Infinity;
      for (const at of dueAt.values()) firstDueAt = Math.min(firstDueAt, Math.max(at, now + lookAfterMs));
    }
    const nextAt = Math.min(lookAt, firstDueAt);
    return Number.isFinite(nextAt) ? nextAt : null;
  }

  return startRoutine(options, { pass, wakesOn });
}
