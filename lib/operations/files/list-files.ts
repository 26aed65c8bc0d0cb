import { searchFiles } from '@/db/files/search';
import { requirePort } from '@/db/ports/load';
import type { Handler } from '../context';
import { cursorAt, positionsOf, withPeriod } from '../paging';
import { fileViews } from './file-view';

export const listFiles: Handler<'listFiles'> = async (context, { limit, cursor, ...filter }) => {
  const { read } = context.store;
  const [before, part = 0] = positionsOf('files', cursor);
  const place = before === undefined ? undefined : { before, part };
  const { rows, next } = await searchFiles(read, withPeriod(filter), place, limit);
  if (rows.length === 0 && filter.portId) await requirePort(read, filter.portId);
  return { items: await fileViews(context, rows), nextCursor: next && cursorAt('files', next.before, next.part) };
};
