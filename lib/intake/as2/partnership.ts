import { portNamed } from '@/db/as2/ports';
import { loadKey } from '@/db/keys/keys';
import { endpointOf, loadPort, type StoredPort } from '@/db/ports/load';
import type { Store } from '@/db/store/store';
import { type Certificate, type Identity, readCertificate, readIdentity } from '@/lib/as2/cms/certificate';
import type { Headers } from '@/lib/as2/mime/headers';
import { unquotedName } from '@/lib/as2/names';
import { type As2Settings, as2NamesOf } from '@/lib/model/port-types/as2';

/** An AS2 port as it was last saved, with its keys ready for use. Those that are not on the Keys page are left out. */
export type Partnership = {
  port: StoredPort;
  settings: As2Settings;
  identities: Identity[];
  certificates: Certificate[];
};

type Version = Pick<StoredPort, 'id' | 'seq' | 'revision'>;
type Cache = Map<string, { version: string; partnership: Promise<Partnership | undefined> }>;

const mostCached = 2000;
const caches = new WeakMap<Store, Cache>();

/** Reading a key takes longer than using it. */
function cacheOf(store: Store): Cache {
  const known = caches.get(store);
  if (known) return known;
  const cache: Cache = new Map();
  store.subscribe(({ topics }) => topics.includes('keys') && cache.clear());
  caches.set(store, cache);
  return cache;
}

async function load({ read, vault }: Store, portId: string): Promise<Partnership | undefined> {
  const port = await loadPort(read, portId);
  const endpoint = port && endpointOf(vault, port);
  if (!port || endpoint?.type !== 'as2') return undefined;
  const { settings } = endpoint;
  const keysOf = (ids: string[]) => Promise.all(ids.map((id) => loadKey(read, vault, id)));
  const [own, theirs] = [await keysOf(settings.localKeys), await keysOf(settings.partnerCertificates)];
  return {
    port,
    settings,
    identities: own.flatMap((key) => (key?.privateKey ? [readIdentity(key.publicKey, key.privateKey)] : [])),
    certificates: theirs.flatMap((key) => (key ? [readCertificate(key.publicKey)] : [])),
  };
}

export function partnershipOf(store: Store, { id, seq, revision }: Version): Promise<Partnership | undefined> {
  const cache = cacheOf(store);
  const version = `${seq} ${revision}`;
  const cached = cache.get(id);
  if (cached?.version === version) return cached.partnership;
  if (cache.size >= mostCached) cache.clear();
  const partnership = load(store, id);
  cache.set(id, { version, partnership });
  partnership.catch(() => cache.delete(id));
  return partnership;
}

/** The one that a request's two AS2 names stand for. */
export async function partnershipFor(
  store: Store,
  { 'as2-from': from = '', 'as2-to': to = '' }: Headers,
): Promise<Partnership | undefined> {
  const port = await portNamed(store.read, as2NamesOf({ localId: unquotedName(to), partnerId: unquotedName(from) }));
  return port && partnershipOf(store, port);
}

/** The partner's certificates that may be used now. */
export function currentCertificates({ settings, certificates }: Partnership, now: number): Certificate[] {
  return certificates.filter(({ expiresAt }) => settings.acceptExpired || expiresAt > now);
}
