import type { Store } from '@/db/store/store';
import { loadPortKeys } from '@/lib/intake/steps/port-keys';
import type { Endpoint } from '@/lib/model/port-types';

/** Puts the SSH key that a port names in the place of its own, since a transport knows no database. */
export async function withSharedKey(store: Store, endpoint: Endpoint): Promise<Endpoint> {
  if (endpoint.type !== 'sftp' || !endpoint.settings.sshKey) return endpoint;
  const [key] = await loadPortKeys(store, [endpoint.settings.sshKey], true);
  const { privateKey = '', passphrase = '' } = key ?? {};
  return { ...endpoint, settings: { ...endpoint.settings, privateKey, passphrase } };
}
