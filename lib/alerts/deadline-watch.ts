import { setImmediate as nextTurn } from 'node:timers/promises';
import { isChanged, recordDeadlines } from '@/db/deadlines/record';
import { nextCheckAt, portIdsToCheck, portIdsWithDeadlines } from '@/db/deadlines/results';
import { reviewPorts } from '@/db/deadlines/review';
import { type Routine, type RoutineOptions, startRoutine } from '@/db/routine';
import type { Change } from '@/lib/model/change';

/** Ports that change are looked at together, this much later, so that a busy one costs next to nothing. */
const lookAfterMs = 250;
const portsAtOnce = 50;

/** Keeps the results of deadlines up to date. It looks at a port only when that has changed, or its time has come. */
export function startDeadlineWatch(options: RoutineOptions): Routine {
  const { store } = options;
  let changed: Set<string> | 'all' = 'all';
  let lookAt = 0;

  function wakesOn({ topics, ports }: Change): boolean {
    // Whether a pause holds a port up depends on which instances are live.
    if (ports === 'all' || topics.includes('instances')) changed = 'all';
    else if (!topics.includes('ports') && !topics.includes('files')) return false;
    else if (changed !== 'all') for (const id of ports) changed.add(id);
    if (lookAt !== Infinity) return false;
    lookAt = store.clock.now() + lookAfterMs;
    return true;
  }

  async function takeChanged(): Promise<string[]> {
    // The second case is a clock that was set back.
    const waitMs = lookAt - store.clock.now();
    if (lookAt === Infinity || (waitMs > 0 && waitMs <= lookAfterMs)) return [];
    const taken = changed;
    changed = new Set();
    lookAt = Infinity;
    return taken === 'all' ? portIdsWithDeadlines(store.read) : [...taken];
  }

  async function look(portIds: string[]): Promise<void> {
    const reviews = await reviewPorts(store.read, portIds, store.clock.now());
    const outdated = reviews.filter(({ results }) => results.some(isChanged)).map(({ port }) => port.id);
    if (outdated.length > 0) await store.write((tx) => recordDeadlines(tx, outdated));
  }

  async function pass(signal: AbortSignal): Promise<number | null> {
    try {
      const rest = [...new Set([...(await portIdsToCheck(store.read, store.clock.now())), ...(await takeChanged())])];
      while (rest.length > 0 && !signal.aborted) {
        await look(rest.splice(0, portsAtOnce));
        await nextTurn();
      }
    } catch (error) {
      changed = 'all';
      lookAt = 0;
      throw error;
    }
    const checkAt = await nextCheckAt(store.read);
    const nextAt = Math.min(lookAt, checkAt ?? Infinity);
    return Number.isFinite(nextAt) ? nextAt : null;
  }

  return startRoutine(options, { pass, wakesOn });
}
