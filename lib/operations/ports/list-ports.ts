import { portsInGroup } from '@/db/ports/backoff-groups';
import { findPorts, findPortsByPartner, readFilterContext } from '@/db/ports/find';
import type { Handler } from '../context';
import { cursorAt, positionsOf } from '../paging';
import { portViews } from './port-view';

export const listPorts: Handler<'listPorts'> = async (context, { limit, cursor, group, order, ...filter }) => {
  const { read, clock } = context.store;
  const members = group
    ? await portsInGroup(read, { id: group }, await readFilterContext(read, clock.now()))
    : undefined;
  const seqs = members?.map(({ seq }) => seq);
  if (order === 'partner') {
    const [offset = 0] = positionsOf('ports-by-partner', cursor);
    const ids = await findPortsByPartner(read, { ...filter, seqs }, { offset, limit: limit + 1 }, clock.now());
    const nextCursor = cursorAt('ports-by-partner', ids.length > limit ? offset + limit : null);
    return { items: await portViews(context, ids.slice(0, limit)), nextCursor };
  }
  const [before] = positionsOf('ports', cursor);
  const page = await findPorts(read, { ...filter, seqs }, { before, limit }, clock.now());
  const ids = page.rows.map(({ id }) => id);
  return { items: await portViews(context, ids), nextCursor: cursorAt('ports', page.before) };
};
