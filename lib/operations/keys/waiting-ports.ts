import { portsUsing, setMissingSettings } from '@/db/keys/uses';
import { loadPorts } from '@/db/ports/load';
import type { Tx } from '@/db/store/connection';
import type { Store } from '@/db/store/store';
import { keyUsesOf } from '@/lib/model/key-uses';
import { absentKeyPaths } from '../ports/check-keys';
import { draftOf } from '../ports/draft';

/** Ports that were imported ahead of this key no longer lack it. */
export async function releaseWaitingPorts(tx: Tx, store: Store, keyId: string): Promise<void> {
  for (const port of await loadPorts(tx, (await portsUsing(tx, [keyId])).get(keyId) ?? [])) {
    if (!port.missingSettings) continue;
    const { config } = draftOf(store, port);
    const absent = await absentKeyPaths(tx, config);
    const isSettled = (path: string): boolean =>
      !absent.includes(path) && keyUsesOf(config).some((use) => use.path === path);
    await setMissingSettings(
      tx,
      port.id,
      port.missingSettings.filter((path) => !isSettled(path)),
    );
  }
}
