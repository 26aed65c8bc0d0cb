import { searchFiles } from '@/db/files/search';
import { requirePort } from '@/db/ports/load';
import type { Handler } from '../context';
import { cursorAt, positionsOf, withPeriod } from '../paging';
import { fileViews } from './file-view';

export const listFiles: Handler<'listFiles'> = async (context, { limit, cursor, ...filter }) => {
  const { read } = context.store;
  const [before, prefixBefore] = positionsOf('files', cursor);
  const place = before === undefined ? undefined : { before, prefixBefore };
  const { rows, next } = await searchFiles(read, withPeriod(filter), place, limit);
  if (rows.length === 0 && filter.portId) await requirePort(read, filter.portId);
  const more = next?.prefixBefore === undefined ? [] : [next.prefixBefore];
  return { items: await fileViews(context, rows), nextCursor: cursorAt('files', next?.before ?? null, ...more) };
};
