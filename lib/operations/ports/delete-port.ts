import { forwardersOf } from '@/db/ports/destinations';
import { requirePort, type StoredPort } from '@/db/ports/load';
import { countUncollected, removeSlice } from '@/db/ports/remove';
import type { Db } from '@/db/store/connection';
import { Problem } from '@/lib/model/problem';
import type { Context, Handler } from '../context';
import { namesOf } from './forwarding';

export async function refuseIfForwardedTo(db: Db, id: string): Promise<void> {
  const forwarders = await forwardersOf(db, id);
  if (forwarders.length > 0) throw new Problem('conflict', 'port-forwarded-to', { id, ports: namesOf(forwarders) });
}

async function refuseIfHoldsFiles(db: Db, { id, state }: StoredPort): Promise<void> {
  const count = state.unsent + state.error;
  const uncollected = await countUncollected(db, id);
  if (count > 0) throw new Problem('conflict', 'port-holds-files', { id, count, uncollected });
  if (uncollected > 0) throw new Problem('conflict', 'port-holds-received', { id, uncollected });
}

/** Removes a port, a slice to a commit. Each slice checks again, since files may come in meanwhile. */
export async function removePort(
  { store, by }: Pick<Context, 'store' | 'by'>,
  id: string,
  check?: (db: Db, port: StoredPort) => Promise<void>,
): Promise<void> {
  const filesWaited = (await requirePort(store.read, id)).state.unsent;
  let isGone = false;
  while (!isGone) {
    isGone = await store.write(async (tx) => {
      const port = await requirePort(tx, id);
      await refuseIfForwardedTo(tx, id);
      await check?.(tx, port);
      return removeSlice(tx, store.disk, port, by, filesWaited);
    });
  }
}

export const deletePort: Handler<'deletePort'> = async (context, { id, discardFiles }) => {
  await removePort(context, id, discardFiles ? undefined : refuseIfHoldsFiles);
  return {};
};

export const previewPortDeletion: Handler<'previewPortDeletion'> = async ({ store: { read } }, { id }) => {
  const { unsent, error, success, received } = (await requirePort(read, id)).state;
  const uncollected = await countUncollected(read, id);
  const kept = Math.max(0, success + received - uncollected);
  return { unsent, error, uncollected, kept, forwarders: await forwardersOf(read, id) };
};
