import { findPorts } from '@/db/ports/find';
import type { Handler } from '../context';
import { cursorAt, positionsOf } from '../paging';
import { portViews } from './port-view';

export const listPorts: Handler<'listPorts'> = async (context, { limit, cursor, ...filter }) => {
  const { read, clock } = context.store;
  const [before] = positionsOf('ports', cursor);
  const page = await findPorts(read, filter, { before, limit }, clock.now());
  const ids = page.rows.map(({ id }) => id);
  return { items: await portViews(context, ids), nextCursor: cursorAt('ports', page.before) };
};
