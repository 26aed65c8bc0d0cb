import { type LoadedKey, loadKey } from '@/db/keys/keys';
import type { Store } from '@/db/store/store';
import type { Cause } from '@/lib/model/cause';
import { TransportError } from '@/lib/model/transport-error';

/** A key that cannot do its job is the port's fault, and costs no file an attempt. */
export function keyFault(cause: Cause): TransportError {
  return new TransportError(cause, { isConnectionFault: true });
}

export async function loadPortKeys({ read, vault }: Store, ids: string[], needsPrivate = false): Promise<LoadedKey[]> {
  const keys: LoadedKey[] = [];
  for (const id of ids) {
    const key = await loadKey(read, vault, id);
    if (!key || (needsPrivate && !key.privateKey)) throw keyFault({ code: 'key-missing', key: key?.name ?? id });
    keys.push(key);
  }
  return keys;
}
