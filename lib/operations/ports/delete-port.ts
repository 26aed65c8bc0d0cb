import { forwardersOf } from '@/db/ports/find';
import { requirePort, type StoredPort } from '@/db/ports/load';
import { holdsUncollected, removeSlice } from '@/db/ports/remove';
import { addToTally, type Tally } from '@/db/records/tally';
import type { Db } from '@/db/store/connection';
import { Problem } from '@/lib/model/problem';
import type { Context, Handler } from '../context';
import { namesOf } from './forwarding';

async function refuseIfNeeded(db: Db, { id, state }: StoredPort, discardFiles: boolean): Promise<void> {
  const forwarders = await forwardersOf(db, id);
  if (forwarders.length > 0) throw new Problem('conflict', 'port-forwarded-to', { id, ports: namesOf(forwarders) });
  if (discardFiles) return;
  const count = state.unsent + state.error;
  if (count > 0) throw new Problem('conflict', 'port-holds-files', { id, count });
  if (await holdsUncollected(db, id)) throw new Problem('conflict', 'port-holds-received', { id });
}

/** Removes a port and its files, a slice to a commit. Each slice checks again, since files may come in meanwhile. */
export async function removePort(
  { store, by }: Pick<Context, 'store' | 'by'>,
  { id, discardFiles }: { id: string; discardFiles: boolean },
): Promise<void> {
  let progress: { isGone: boolean; tally?: Tally } = { isGone: false };
  while (!progress.isGone) {
    const { tally } = progress;
    progress = await store.write(async (tx) => {
      const port = await requirePort(tx, id);
      await refuseIfNeeded(tx, port, discardFiles);
      const { count, isGone } = await removeSlice(tx, store.disk, port);
      const action = isGone ? 'port-deleted' : 'files-deleted';
      return { isGone, tally: await addToTally(tx, { by, action, portId: id }, tally, count) };
    });
  }
}

export const deletePort: Handler<'deletePort'> = async (context, input) => {
  await removePort(context, input);
  return {};
};
