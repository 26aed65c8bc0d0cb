import { portsInGroup } from '@/db/ports/backoff-groups';
import { findPorts, readFilterContext } from '@/db/ports/find';
import type { Handler } from '../context';
import { cursorAt, positionsOf } from '../paging';
import { portViews } from './port-view';

export const listPorts: Handler<'listPorts'> = async (context, { limit, cursor, group, ...filter }) => {
  const { read, clock } = context.store;
  const [before] = positionsOf('ports', cursor);
  const members = group
    ? await portsInGroup(read, { id: group }, await readFilterContext(read, clock.now()))
    : undefined;
  const seqs = members?.map(({ seq }) => seq);
  const page = await findPorts(read, { ...filter, seqs }, { before, limit }, clock.now());
  const ids = page.rows.map(({ id }) => id);
  return { items: await portViews(context, ids), nextCursor: cursorAt('ports', page.before) };
};
