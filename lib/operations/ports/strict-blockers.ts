import type { StoredPort } from '@/db/ports/load';
import { findStrictHead } from '@/db/queue/strict-order';
import type { Db } from '@/db/store/connection';
import type { PortView } from '@/lib/model/contract/port-view';

type Blocker = PortView['status']['blocker'];

/** For each port with strict order, the file that others wait for, if something is wrong with it. */
export async function strictBlockers(db: Db, ports: StoredPort[]): Promise<Map<string, Blocker>> {
  const blockers = new Map<string, Blocker>();
  for (const { id: portId, options, state } of ports) {
    const head = options.automation.order === 'strict' && state.unsent > 0 && (await findStrictHead(db, portId));
    if (!head) continue;
    const { id, name, status, cause } = head;
    if (status === 'error') blockers.set(portId, { id, name, status });
    else if (cause && state.unsent > 1) blockers.set(portId, { id, name, status: 'unsent' });
  }
  return blockers;
}
