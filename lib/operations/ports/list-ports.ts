import { findPorts } from '@/db/ports/find';
import type { Store } from '@/db/store/store';
import type { Handler } from '../context';
import { cursorAt, positionsOf } from '../paging';
import { backoffGroups } from './backoff-groups';
import { portViews } from './port-view';

/** A group whose outage has ended has no ports. */
async function seqsInGroup(store: Store, groupId: string): Promise<number[]> {
  const group = (await backoffGroups(store)).find(({ id }) => id === groupId);
  return group?.ports.map(({ seq }) => seq) ?? [];
}

export const listPorts: Handler<'listPorts'> = async (context, { limit, cursor, group, ...filter }) => {
  const { read, clock } = context.store;
  const [before] = positionsOf('ports', cursor);
  const seqs = group ? await seqsInGroup(context.store, group) : undefined;
  const page = await findPorts(read, { ...filter, seqs }, { before, limit }, clock.now());
  const ids = page.rows.map(({ id }) => id);
  return { items: await portViews(context, ids), nextCursor: cursorAt('ports', page.before) };
};
