import { portIdsInGroup } from '@/db/ports/backoff-groups';
import { readFilterContext } from '@/db/ports/find';
import { loadPorts, type StoredPort } from '@/db/ports/load';
import { appendAudit } from '@/db/records/append';
import { requestRun } from '@/db/runs';
import type { Direction } from '@/lib/model/port';
import type { Handler } from '../context';

const slicePorts = 100;

/** The direction that failed. Without a failure, the one that the port has. */
function directionToRetry({ standings, canSend, canReceive }: StoredPort): Direction | undefined {
  const all = [...standings.values()];
  const failed =
    all.find(({ backoff }) => backoff)?.backoff?.direction ??
    (all.some(({ streaks }) => streaks.receive > streaks.send) ? 'receive' : 'send');
  const can = { send: canSend, receive: canReceive };
  return ([failed, 'send', 'receive'] as const).find((direction) => can[direction]);
}

export const retryPorts: Handler<'retryPorts'> = async ({ store, by }, { ids, groups }) => {
  const filterContext = await readFilterContext(store.read, store.clock.now());
  const named = new Set(ids);
  for (const group of groups) for (const id of await portIdsInGroup(store.read, group, filterContext)) named.add(id);

  const portIds = [...named];
  let count = 0;
  for (let start = 0; start < portIds.length; start += slicePorts) {
    count += await store.write(async (tx) => {
      let retried = 0;
      for (const port of await loadPorts(tx, portIds.slice(start, start + slicePorts))) {
        const kind = directionToRetry(port);
        if (!kind || port.missingSettings) continue;
        retried += 1;
        // A second click must not cost the partner a second login.
        if (port.nextRun) continue;
        await appendAudit(tx, by, `manual-${kind}`, port.id);
        await requestRun(tx, { portId: port.id, kind, by, fileSeqs: null });
      }
      return retried;
    });
  }
  return { count };
};
