import { setImmediate as nextTurn } from 'node:timers/promises';
import { stringify } from 'csv-stringify/sync';
import type { en } from '@/lib/i18n/en';
import type { Context } from '../context';
import { shownTo } from '../for-viewer';
import type { Listed } from './read-log';

/** By their headings' keys. The time comes first in every file. */
type Columns<Item> = Partial<Record<keyof typeof en.logs.csv, (item: Item) => string | null | undefined>>;

const pageRows = 500;

// A quoted cell stays whole where Excel splits on semicolons, so no formula can begin inside it.
const forExcel = { escape_formulas: true, record_delimiter: 'windows', quoted_string: true } as const;

/** Every page of a list, read as the download goes. The byte order mark is how Excel knows UTF-8. */
export function csvFile<Item extends { at: string }>(
  { store, words, actor }: Pick<Context, 'store' | 'words' | 'actor'>,
  name: string,
  list: (page: { limit: number; cursor?: string }) => Promise<Listed<Item>>,
  columns: Columns<Item>,
): { name: string; body: AsyncIterable<Uint8Array> } {
  const { t, timeZone } = words;
  // Swedish writes 2027-03-01 16:00:00, which spreadsheets read as a time in every language.
  const time = new Intl.DateTimeFormat('sv', { timeZone, dateStyle: 'short', timeStyle: 'medium' });
  const keys = ['at', ...Object.keys(columns)] as (keyof Columns<Item>)[];
  const cells = Object.values(columns);

  async function* body(): AsyncIterable<Uint8Array> {
    yield Buffer.from(stringify([keys.map((key) => t(`logs.csv.${key}`, { timeZone }))], { ...forExcel, bom: true }));
    let cursor: string | undefined;
    do {
      const { items, nextCursor } = shownTo(actor, await list({ limit: pageRows, cursor }));
      const rows = items.map((item) => [time.format(Date.parse(item.at)), ...cells.map((cellOf) => cellOf(item))]);
      if (rows.length > 0) yield Buffer.from(stringify(rows, forExcel));
      cursor = nextCursor ?? undefined;
      await nextTurn();
    } while (cursor);
  }

  return { name: `${name}-${time.format(store.clock.now()).slice(0, 10)}.csv`, body: body() };
}
