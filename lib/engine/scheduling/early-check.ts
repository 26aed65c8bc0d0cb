import { endpointOf, type StoredPort } from '@/db/ports/load';
import { hasUntriedFileDue } from '@/db/queue/due';
import { transportFor } from '@/lib/transports';
import { connectOptions } from '../connections/session-pool';
import type { EngineContext } from '../context';
import { dueTimes } from './plan';

/** A check must end well before the next is due, or a partner's return would be noticed late. */
const longestCheckMs = 5000;

/** Resume early: is there reason to think that a run would now go better? It leaves no login, file or log row. */
export async function checkPausedPort({ store, storeRetry }: EngineContext, port: StoredPort): Promise<boolean> {
  const backoff = port.standings.get(store.instance)?.backoff;
  if (!backoff?.isConnectionFault) {
    return (
      dueTimes(port).send !== null && storeRetry.run(() => hasUntriedFileDue(store.read, port.id, store.clock.now()))
    );
  }
  const { type, settings } = endpointOf(store.vault, port);
  const options = connectOptions(store, port, backoff.direction, AbortSignal.timeout(longestCheckMs));
  const transport = await transportFor(type);
  return transport.probe(settings, { ...options, timeoutMs: Math.min(options.timeoutMs, longestCheckMs) }).then(
    () => true,
    () => false,
  );
}
