import { countMatching } from '@/db/files/count';
import { requirePortOrRecords } from '@/db/files/lookup';
import { searchFiles } from '@/db/files/search';
import type { Handler } from '../context';
import { cursorAt, positionsOf } from '../paging';
import { fileViews } from './file-view';
import { filterOf } from './selection';

export const listFiles: Handler<'listFiles'> = async (context, { limit, cursor, ...filter }) => {
  const { read } = context.store;
  const [before, part = 0] = positionsOf('files', cursor);
  const place = before === undefined ? undefined : { before, part };
  const { rows, next } = await searchFiles(read, await filterOf(read, filter), place, limit);
  if (rows.length === 0 && filter.portId) await requirePortOrRecords(read, filter.portId);
  return { items: await fileViews(context, rows), nextCursor: next && cursorAt('files', next.before, next.part) };
};

export const countFiles: Handler<'countFiles'> = async ({ store: { read } }, selection) => {
  if (selection.portId) await requirePortOrRecords(read, selection.portId);
  return countMatching(read, await filterOf(read, selection));
};
