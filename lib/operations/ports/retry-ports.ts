import { oldestUnsentSeqs } from '@/db/files/due';
import { loadPorts, type StoredPort } from '@/db/ports/load';
import { appendAudit } from '@/db/records/append';
import { requestRun } from '@/db/runs';
import type { Tx } from '@/db/store/connection';
import type { Store } from '@/db/store/store';
import type { ParsedInputOf } from '@/lib/model/contract';
import { limits } from '@/lib/model/limits';
import type { Direction } from '@/lib/model/port';
import type { Handler } from '../context';
import { type BackoffGroup, backoffGroups } from './backoff-groups';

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

/** Null is every Unsent file. When none is due, one goes ahead of its time, since only a file can end the backoff. */
async function filesToRetry(tx: Tx, { id, options }: StoredPort): Promise<number[] | null> {
  if (options.automation.send !== 'scheduled') return null;
  const due = await oldestUnsentSeqs(tx, id, limits.chosenFiles, tx.now);
  return due.length > 0 ? due : oldestUnsentSeqs(tx, id, 1);
}

async function chosenPortIds(
  store: Store,
  { ids, groupIds, groups, exceptIds }: ParsedInputOf<'retryPorts'>,
): Promise<string[]> {
  const isChosen = ({ id, host, cause }: BackoffGroup): boolean =>
    groupIds.includes(id) || groups.some((group) => group.host === host && group.causeCode === cause.code);
  const chosenGroups = groupIds.length + groups.length > 0 ? (await backoffGroups(store)).filter(isChosen) : [];
  const chosen = new Set([...ids, ...chosenGroups.flatMap(({ ports }) => ports.map(({ id }) => id))]);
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
        const kind = directionToRetry(port);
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
