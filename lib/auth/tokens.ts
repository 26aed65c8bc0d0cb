import { findToken, recordTokenUse, type Token } from '@/db/access/tokens';
import type { Store } from '@/db/store/store';
import type { Actor } from '@/lib/model/actor';
import { hashOfSecret, newSecret } from './secrets';

const recordUseEveryMs = 60_000;

/** The tokens whose use is being written, so that a burst of requests makes one write. */
const recording = new Set<string>();

/** The prefix lets people and secret scanners tell what it is, and keeps it from starting with a dash. */
export function newToken(): string {
  return `bw_${newSecret()}`;
}

function recordUse(store: Store, id: string): void {
  if (recording.has(id)) return;
  recording.add(id);
  const done = (): boolean => recording.delete(id);
  // A store that cannot be written must not fail a read. The next use tries again.
  store.write((tx) => recordTokenUse(tx, id)).then(done, done);
}

const lookupsByStore = new WeakMap<Store, Map<string, Promise<Token | undefined>>>();

/**
 * Cached for one tick of the event loop only, so that a token that another process creates or revokes takes effect
 * at once.
 */
function lookUp(store: Store, secret: string): Promise<Token | undefined> {
  let lookups = lookupsByStore.get(store);
  if (!lookups) {
    lookups = new Map();
    lookupsByStore.set(store, lookups);
    setImmediate(() => lookupsByStore.delete(store));
  }
  const token = lookups.get(secret) ?? findToken(store.read, hashOfSecret(secret));
  lookups.set(secret, token);
  return token;
}

export async function actorOfToken(store: Store, secret: string): Promise<Actor | null> {
  const token = await lookUp(store, secret);
  const now = store.clock.now();
  if (!token || (token.expiresAt !== null && token.expiresAt <= now)) return null;
  if (now - (token.lastUsedAt ?? 0) >= recordUseEveryMs) recordUse(store, token.id);
  const { id, name, role, scope } = token;
  return { kind: 'token', id, name, role, ...(scope && { scope }) };
}
