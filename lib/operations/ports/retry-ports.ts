import { portsInGroup } from '@/db/ports/backoff-groups';
import { readFilterContext } from '@/db/ports/find';
import { loadPorts, type StoredPort } from '@/db/ports/load';
import { appendAudit } from '@/db/records/append';
import { requestRun } from '@/db/runs';
import type { Tx } from '@/db/store/connection';
import type { Store } from '@/db/store/store';
import { conditionOf } from '@/lib/backoff/condition';
import type { ParsedInputOf } from '@/lib/model/contract';
import type { Direction } from '@/lib/model/port';
import type { Handler } from '../context';
import { filesToRetry } from '../runs/files-to-retry';

const slicePorts = 100;

/** The direction that failed. Without a failure, the one that the port has. */
function directionToRetry(tx: Tx, port: StoredPort): Direction | undefined {
  // A manual run ignores a hold, which would hide the failure.
  const condition = conditionOf({ ...port, hold: null }, [tx.instance], tx.now);
  const failed = 'direction' in condition ? condition.direction : 'send';
  const can = { send: port.canSend, receive: port.canReceive };
  return ([failed, 'send', 'receive'] as const).find((direction) => can[direction]);
}

async function chosenPortIds(
  store: Store,
  { ids, groupIds, groups, exceptIds }: ParsedInputOf<'retryPorts'>,
): Promise<string[]> {
  const filterContext = await readFilterContext(store.read, store.clock.now());
  const chosen = new Set(ids);
  for (const key of [...groupIds.map((id) => ({ id })), ...groups])
    for (const { id } of await portsInGroup(store.read, key, filterContext)) chosen.add(id);
  for (const id of exceptIds) chosen.delete(id);
  return [...chosen];
}

export const retryPorts: Handler<'retryPorts'> = async ({ store, by }, choice) => {
  const portIds = await chosenPortIds(store, choice);
  let count = 0;
  for (let start = 0; start < portIds.length; start += slicePorts) {
    count += await store.write(async (tx) => {
      let retried = 0;
      for (const port of await loadPorts(tx, portIds.slice(start, start + slicePorts))) {
        const kind = directionToRetry(tx, port);
        if (!kind || port.missingSettings) continue;
        retried += 1;
        // A second click must not cost the partner a second login.
        if (port.nextRun) continue;
        await appendAudit(tx, by, `manual-${kind}`, port.id);
        await requestRun(tx, {
          portId: port.id,
          kind,
          by,
          fileSeqs: kind === 'send' ? await filesToRetry(tx, port) : null,
        });
      }
      return retried;
    });
  }
  return { count };
};
