import { cursorAt, positionsOf } from '../paging';

export async function pageBySeq<Row extends { seq: number }, View>(
  list: string,
  { limit, cursor }: { limit: number; cursor?: string },
  select: (limit: number, beforeSeq?: number) => Promise<Row[]>,
  viewOf: (row: Row) => View,
): Promise<{ items: View[]; nextCursor: string | null }> {
  const rows = await select(limit + 1, positionsOf(list, cursor)[0]);
  const lastShown = rows.length > limit ? rows[limit - 1] : undefined;
  return { items: rows.slice(0, limit).map(viewOf), nextCursor: cursorAt(list, lastShown?.seq ?? null) };
}
