import type { Page, PageRequest } from '@/db/scan';
import { searchKeyOf } from '@/db/store/connection';
import { termsOf } from '@/db/text-match';
import { cursorAt, positionsOf } from '../paging';

export type Listed<Item> = { items: Item[]; nextCursor: string | null };
export type LogRequest = { search?: string; limit: number; cursor?: string };

type Log<Row, Item> = {
  name: string;
  rows(page: PageRequest): Promise<Page<Row>>;
  itemOf(row: Row): Item;
  /** All that the reader sees of an item, which is what a search looks in. */
  textsOf(item: Item): (string | null | undefined)[];
};

/** Rows hold codes, so a search must put each into words. This many are tried for one page. */
const mostSearched = 500;

export async function readLog<Row extends { seq: number }, Item>(
  log: Log<Row, Item>,
  { search, limit, cursor }: LogRequest,
): Promise<Listed<Item>> {
  const terms = termsOf(search);
  const [before] = positionsOf(log.name, cursor);
  const page = await log.rows({ before, limit: terms.length > 0 ? Math.max(limit, mostSearched) : limit });
  const items: Item[] = [];
  for (const row of page.rows) {
    if (items.length === limit) return { items, nextCursor: cursorAt(log.name, row.seq + 1) };
    const item = log.itemOf(row);
    const text = terms.length > 0 ? searchKeyOf(log.textsOf(item).join(' ')) : '';
    if (terms.every((term) => text.includes(term))) items.push(item);
  }
  return { items, nextCursor: cursorAt(log.name, page.before) };
}
