import { endpointOf, loadPorts, type StoredPort } from '@/db/ports/load';
import { applyEvent, unhealthyPortIds } from '@/db/ports/standings';
import { updateState } from '@/db/ports/state';
import { readProxy, writeProxy } from '@/db/proxy';
import type { Tx } from '@/db/store/connection';
import type { Vault } from '@/db/store/vault';
import { followsGlobalProxy } from '@/lib/engine/connections/global-proxy';
import type { Agent } from '@/lib/model/actor';
import type { Cause } from '@/lib/model/cause';
import { hiddenPartsOf, mapHiddenParts, mask } from '@/lib/model/port-types/hidden-parts';
import { invalidInput } from '../validation';

const connectionCodes: Cause['code'][] = [
  'proxy',
  'proxy-login',
  'dns',
  'connection-refused',
  'unreachable',
  'connection-lost',
  'timeout',
  'tls',
  'protocol',
];

/** Stores the global proxy, and answers with whether it changed. A mask keeps the password, for the same user and proxy. */
export async function saveProxy(tx: Tx, vault: Vault, typed: string): Promise<boolean> {
  const saved = await readProxy(tx, vault);
  const passwords = new Map(hiddenPartsOf(saved));
  const proxy = mapHiddenParts(typed, (place, password) => {
    const kept = password === mask ? passwords.get(place) : password;
    if (kept === undefined) throw invalidInput({ proxy: { code: 'proxy-password-again' } });
    return kept;
  });
  if (proxy !== saved) await writeProxy(tx, vault, proxy);
  return proxy !== saved;
}

function cannotConnect({ standings, state }: StoredPort): boolean {
  const causes = [
    ...[...standings.values()].map(({ backoff }) => backoff?.cause),
    state.progress.send.lastCause,
    state.progress.receive.lastCause,
  ];
  return causes.some((cause) => cause && connectionCodes.includes(cause.code));
}

/** A new way out is like a save for each port that takes it and could not connect. Other failures are not its doing. */
export async function resumeUnconnectedPorts(tx: Tx, vault: Vault, by: Agent): Promise<void> {
  for (const port of await loadPorts(tx, await unhealthyPortIds(tx))) {
    if (!cannotConnect(port) || !followsGlobalProxy(endpointOf(vault, port))) continue;
    await applyEvent(tx, port, { kind: 'saved', isRescheduled: { send: false, receive: false } }, { by });
    await updateState(tx, port.id, { sendDueAt: port.state.unsent > 0 ? 0 : null });
  }
}
