import type { ProxySettings } from '@/lib/model/proxy';
import { readFact, writeFact } from './facts';
import type { Db, Tx } from './store/connection';
import type { Store } from './store/store';
import type { Vault } from './store/vault';

/** The global settings hold the proxy with a mask for its password. This fact holds it whole, and sealed. */
const sealedProxyKey = 'sealed-proxy';

export async function readProxy(db: Db, vault: Vault): Promise<string> {
  const sealed = await readFact<string>(db, sealedProxyKey);
  return sealed ? vault.open<string>(sealed) : '';
}

export function writeProxy(tx: Tx, vault: Vault, proxy: string): Promise<void> {
  return writeFact(tx, sealedProxyKey, proxy ? vault.seal(proxy) : null);
}

/** With its password. While none is set, it costs no query. */
export async function globalProxy(store: Store): Promise<ProxySettings> {
  const { proxy, proxyBypass } = await store.settings();
  return proxy ? { proxy: await readProxy(store.read, store.vault), proxyBypass } : {};
}
