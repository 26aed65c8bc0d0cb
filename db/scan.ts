import { and, asc, desc, gte, lt, lte, type SQL, sql } from 'drizzle-orm';
import type { SQLiteColumn, SQLiteTable } from 'drizzle-orm/sqlite-core';
import { type Db, fixedLimit } from './store/connection';

type Sequenced = SQLiteTable & { seq: SQLiteColumn };
type Condition = SQL | undefined;

/** Both ends are included. */
export type Period = { from?: number; until?: number };

/** `before` is the seq that an earlier page stopped at. */
export type PageRequest = { before?: number; limit: number };

/** Newest first. `before` is where the next page begins, or null at the end. */
export type Page<Item> = { rows: Item[]; before: number | null };

export type Scan = PageRequest & {
  /** What an index that ends in `seq` serves. */
  indexed: Condition[];
  /** What must be tried on each row. Then a page looks at one slice of rows, and may come back short. */
  tried?: Condition[];
};

const sliceRows = 10_000;

/** `rows` was read with a limit of one more. */
export function pageFrom<Item extends { seq: number }>(rows: Item[], limit: number): Page<Item> {
  return { rows: rows.slice(0, limit), before: rows.length > limit ? (rows[limit - 1] as Item).seq : null };
}

export function seqsBelow(seq: SQLiteColumn, before: number | undefined): Condition {
  return before === undefined ? undefined : lt(seq, before);
}

export function contains({ dialect }: Db, text: SQL | SQLiteColumn, part: string): SQL {
  return sql`${sql.raw(dialect === 'sqlite' ? 'instr' : 'strpos')}(${text}, ${part}) > 0`;
}

/** Rows are stored in order of time, so a period is a range of `seq`, which every index of the table can serve. */
export async function within({ q }: Db, table: Sequenced, at: SQLiteColumn, period: Period): Promise<Condition> {
  const edge = async (isInside: SQL, order: typeof asc): Promise<number | undefined> => {
    const [row] = await q
      .select({ seq: table.seq })
      .from(table)
      .where(isInside)
      .orderBy(order(at), order(table.seq))
      .limit(fixedLimit(1));
    return row?.seq as number | undefined;
  };
  const { from, until } = period;
  const first = from === undefined ? 0 : await edge(gte(at, from), asc);
  const last = until === undefined ? 0 : await edge(lte(at, until), desc);
  if (first === undefined || last === undefined) return lt(table.seq, 0);
  // The times are checked too, for a clock that was set back. The sum keeps their index out of the plan.
  return and(
    from === undefined ? undefined : and(gte(table.seq, first), sql`${at} + 0 >= ${from}`),
    until === undefined ? undefined : and(lte(table.seq, last), sql`${at} + 0 <= ${until}`),
  );
}

/** One page, in a time that does not grow with the table. */
export async function scan<Table extends Sequenced>(
  { q }: Db,
  table: Table,
  { indexed, tried = [], before, limit }: Scan,
): Promise<Page<Table['$inferSelect'] & { seq: number }>> {
  const source: Sequenced = table;
  const newestFirst = desc(table.seq);
  // SQLite bounds a range by only one condition for each end, the first that it meets.
  const candidates = and(seqsBelow(table.seq, before), ...indexed);
  const [floor] = and(...tried)
    ? await q
        .select({ seq: table.seq })
        .from(source)
        .where(candidates)
        .orderBy(newestFirst)
        .limit(fixedLimit(1))
        .offset(fixedLimit(sliceRows - 1))
    : [];
  const rows = await q
    .select()
    .from(source)
    .where(and(floor && gte(table.seq, floor.seq), candidates, ...tried))
    .orderBy(newestFirst)
    .limit(fixedLimit(limit + 1));
  const page = pageFrom(rows as (Table['$inferSelect'] & { seq: number })[], limit);
  return { rows: page.rows, before: page.before ?? (floor?.seq as number | undefined) ?? null };
}
