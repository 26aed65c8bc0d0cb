import { globalProxy } from '@/db/proxy';
import type { Store } from '@/db/store/store';
import type { Endpoint } from '@/lib/model/port-types';

export function followsGlobalProxy({ settings }: Endpoint): boolean {
  return 'proxy' in settings && settings.proxy === '';
}

/** Gives the global proxy to a port that names none of its own, since a transport knows no database. */
export async function withGlobalProxy<Port extends Endpoint>(store: Store, endpoint: Port): Promise<Port> {
  if (!followsGlobalProxy(endpoint)) return endpoint;
  return { ...endpoint, settings: { ...endpoint.settings, ...(await globalProxy(store)) } };
}
