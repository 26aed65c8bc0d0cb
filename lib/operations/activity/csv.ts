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

type Reader = Pick<Context, 'store' | 'words' | 'actor'>;
type List<Item> = (page: { limit: number; cursor?: string }) => Promise<Listed<Item>>;
type Download = { name: string; body: AsyncIterable<Uint8Array> };

/** Swedish writes 2027-03-01 16:00:00, which spreadsheets read as a time in every language. */
export function csvTime(timeZone: string): (at: string | number) => string {
  const format = new Intl.DateTimeFormat('sv', { timeZone, dateStyle: 'short', timeStyle: 'medium' });
  return (at) => format.format(new Date(at));
}

/** Every page of a list, read as the download goes. The byte order mark is how Excel knows UTF-8. */
export function csvOf<Item>(
  { store, words, actor }: Reader,
  name: string,
  { headings, list, cellsOf }: { headings: string[]; list: List<Item>; cellsOf(item: Item): unknown[] },
): Download {
  async function* body(): AsyncIterable<Uint8Array> {
    yield Buffer.from(stringify([headings], { ...forExcel, bom: true }));
    let cursor: string | undefined;
    do {
      const { items, nextCursor } = shownTo(actor, await list({ limit: pageRows, cursor }));
      if (items.length > 0) yield Buffer.from(stringify(items.map(cellsOf), forExcel));
      cursor = nextCursor ?? undefined;
      await nextTurn();
    } while (cursor);
  }
  return { name: `${name}-${csvTime(words.timeZone)(store.clock.now()).slice(0, 10)}.csv`, body: body() };
}

/** A log. */
export function csvFile<Item extends { at: string }>(
  reader: Reader,
  name: string,
  list: List<Item>,
  columns: Columns<Item>,
): Download {
  const { t, timeZone } = reader.words;
  const time = csvTime(timeZone);
  const keys = ['at', ...Object.keys(columns)] as (keyof Columns<Item>)[];
  const cells = Object.values(columns);
  return csvOf(reader, name, {
    headings: keys.map((key) => t(`logs.csv.${key}`, { timeZone })),
    list,
    cellsOf: (item) => [time(item.at), ...cells.map((cellOf) => cellOf(item))],
  });
}
