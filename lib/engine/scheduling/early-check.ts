import { endpointOf, type StoredPort } from '@/db/ports/load';
import { hasUntriedFileDue } from '@/db/queue/due';
import { isDueOnResuming } from '@/lib/backoff/next-run';
import { transportFor } from '@/lib/transports';
import { withGlobalProxy } from '../connections/global-proxy';
import { connectInTurn } from '../connections/logins';
import { connectOptions } from '../connections/session-pool';
import type { EngineContext } from '../context';

/** A check must end well before the next is due, or a partner's return would be noticed late. */
const longestCheckMs = 5000;

/** Resume early: is there reason to think that a run would now go better? It leaves no login, file or log row. */
export async function checkPausedPort({ store, storeRetry }: EngineContext, port: StoredPort): Promise<boolean> {
  const backoff = port.standings.get(store.instance)?.backoff;
  if (!backoff?.isConnectionFault) {
    const now = store.clock.now();
    return isDueOnResuming(port, 'send', now) && storeRetry.run(() => hasUntriedFileDue(store.read, port.id, now));
  }
  const endpoint = await storeRetry.run(() => withGlobalProxy(store, endpointOf(store.vault, port)));
  const usual = connectOptions(store, port, backoff.direction, AbortSignal.timeout(longestCheckMs));
  const options = { ...usual, timeoutMs: Math.min(usual.timeoutMs, longestCheckMs) };
  const transport = await transportFor(endpoint.type);
  // The wait for its turn and the check itself each have that long.
  const probe = (): Promise<void> =>
    transport.probe(endpoint.settings, { ...options, signal: AbortSignal.timeout(longestCheckMs) });
  return connectInTurn(endpoint, options, probe).then(
    () => true,
    () => false,
  );
}
