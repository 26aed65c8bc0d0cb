import { setImmediate as nextTurn } from 'node:timers/promises';
import { and, asc, between, count, desc, eq, gte, lt, lte, type SQL, sql } from 'drizzle-orm';
import type { SQLiteColumn, SQLiteTable } from 'drizzle-orm/sqlite-core';
import { scopeByIndex } from './scope/by-index';
import { type Db, fixedLimit } from './store/connection';

export type Sequenced = SQLiteTable & { seq: SQLiteColumn };
type Condition = SQL | undefined;

/** Both ends are included. */
export type Period = { from?: number; until?: number };

/** `before` is the seq that an earlier page stopped at. */
export type PageRequest = { before?: number; limit: number };

/** Newest first. `before` is where the next page begins, or null at the end. */
export type Page<Item> = { rows: Item[]; before: number | null };

/** A period, as the seqs of its first and last rows. In a sparse one, most rows between them may be outside. */
export type Span = { first: number; last: number; isInside: Condition; isSparse?: boolean };

/** A column and the value that it must have, if any. */
export type Key = [SQLiteColumn, string | SQL | undefined];

export type Scan = PageRequest & {
  span?: Span;
  /** The columns before `seq` in an index. */
  keys: Key[];
  /** The condition of a partial index. */
  indexed?: Condition;
  /** What must be tried on each row. Then a page looks at one slice of rows, and may come back short. */
  tried?: Condition[];
};

const sliceRows = 10_000;
const lastSeq = Number.MAX_SAFE_INTEGER;

/** `rows` was read with a limit of one more. */
export function pageFrom<Item extends { seq: number }>(rows: Item[], limit: number): Page<Item> {
  return { rows: rows.slice(0, limit), before: rows.length > limit ? (rows[limit - 1] as Item).seq : null };
}

export function seqsBelow(seq: SQLiteColumn, before: number | undefined): Condition {
  return before === undefined ? undefined : lt(seq, before);
}

/** Rows are stored in order of time, so a period is a range of `seq`, which every index of the table can serve. */
export async function spanOf(db: Db, table: Sequenced, at: SQLiteColumn, { from, until }: Period): Promise<Span> {
  const { q } = db.unscoped ?? db;
  const edge = async (isInside: SQL, order: typeof asc): Promise<number | undefined> => {
    const [row] = await q
      .select({ seq: table.seq })
      .from(table)
      .where(isInside)
      .orderBy(order(at), order(table.seq))
      .limit(fixedLimit(1));
    return row?.seq as number | undefined;
  };
  return {
    first: from === undefined ? 0 : ((await edge(gte(at, from), asc)) ?? lastSeq),
    last: until === undefined ? lastSeq : ((await edge(lte(at, until), desc)) ?? 0),
    // For a clock that was set back. The sum keeps the index of times out of the plan.
    isInside: and(
      from === undefined ? undefined : sql`${at} + 0 >= ${from}`,
      until === undefined ? undefined : sql`${at} + 0 <= ${until}`,
    ),
  };
}

/** Tried on each row, so that no index of its own can lead the plan astray. */
export function unindexed(condition: SQL): SQL {
  return sql`coalesce(${condition}, false)`;
}

export function hasKeys(keys: Key[]): Condition {
  return and(...keys.map(([column, value]) => (value === undefined ? undefined : eq(column, value))));
}

/**
 * Rows with these keys, in an order that only their index gives. Left to itself, PostgreSQL walks the whole table by
 * `seq`, in the hope of meeting them soon. It keeps a column in the order only if that seems to have several values.
 */
export function alongIndex(
  { dialect }: Db,
  keys: Key[],
  seq: SQLiteColumn,
  order: typeof asc,
): { where: Condition; orderBy: SQL[] } {
  const [leading, ...others] = keys.filter(([, value]) => value !== undefined);
  if (!leading || dialect === 'sqlite') return { where: hasKeys(keys), orderBy: [order(seq)] };
  const [column, value] = leading;
  return { where: and(sql`${column} = any(array[${value}])`, hasKeys(others)), orderBy: [order(column), order(seq)] };
}

/**
 * For a reader with a scope, the condition that goes by the index of ports, and so passes over no hidden row.
 * Undefined where the keys narrow it more, or where the scope has too many rows to try each of them in one go.
 */
async function byScopePorts(
  db: Db,
  table: Sequenced,
  keys: Key[],
  indexed: Condition,
  isLimited: boolean,
): Promise<Condition> {
  const { portId } = table as { portId?: SQLiteColumn };
  const isNarrow = keys.some(([{ name }, value]) => value !== undefined && name !== 'status' && name !== 'level');
  const inScope = portId && !isNarrow ? scopeByIndex(db, portId) : undefined;
  // SQLite stops at a page's end in each port's part of the index. PostgreSQL reads every part whole, and sorts.
  if (!inScope || (!isLimited && db.dialect === 'sqlite')) return inScope;
  const [oneTooMany] = await db.q
    .select({ seq: table.seq })
    .from(table)
    .where(and(inScope, hasKeys(keys), indexed))
    .limit(fixedLimit(1))
    .offset(fixedLimit(sliceRows));
  return oneTooMany ? undefined : inScope;
}

/** The rows to look at next, and the seq at which they end if there are more beyond it. */
async function nextSlice(
  db: Db,
  table: Sequenced,
  { keys, indexed, tried = [], span, before = lastSeq }: Omit<Scan, 'limit'>,
  isLimited: boolean,
): Promise<{ where: Condition; orderBy: SQL[]; floor: number | undefined }> {
  const { where, orderBy } = alongIndex(db, keys, table.seq, desc);
  const last = Math.min(before - 1, span?.last ?? lastSeq);
  const first = span?.first ?? 0;
  const inScope = await byScopePorts(db, table, keys, indexed, isLimited);
  // Only one bound. PostgreSQL takes a range with two for a narrow one, and would read and sort all of it.
  const [lowest, next] =
    isLimited && !inScope
      ? ((await (db.unscoped ?? db).q
          .select({ seq: table.seq })
          .from(table)
          .where(and(where, indexed, lte(table.seq, last)))
          .orderBy(...orderBy)
          .limit(fixedLimit(2))
          .offset(fixedLimit(sliceRows - 1))) as { seq: number }[])
      : [];
  const floor = next && next.seq >= first ? lowest?.seq : undefined;
  return {
    where: and(where, indexed, inScope, between(table.seq, floor ?? first, last), span?.isInside, ...tried),
    orderBy,
    floor,
  };
}

/** One page, in a time that does not grow with the table. */
export async function scan<Table extends Sequenced>(
  db: Db,
  table: Table,
  { limit, ...request }: Scan,
): Promise<Page<Table['$inferSelect'] & { seq: number }>> {
  const source: Sequenced = table;
  const isLimited = Boolean(and(...(request.tried ?? [])) || request.span?.isSparse);
  const { where, orderBy, floor } = await nextSlice(db, source, request, isLimited);
  const rows = await db.q
    .select()
    .from(source)
    .where(where)
    .orderBy(...orderBy)
    .limit(fixedLimit(limit + 1));
  const page = pageFrom(rows as (Table['$inferSelect'] & { seq: number })[], limit);
  return { rows: page.rows, before: page.before ?? floor ?? null };
}

/** A condition for each slice of the matching rows. Other work runs between two of them. */
export async function* slicesOf(
  db: Db,
  table: Sequenced,
  request: Omit<Scan, keyof PageRequest>,
): AsyncIterable<Condition> {
  let before: number | undefined;
  do {
    const { where, floor } = await nextSlice(db, table, { ...request, before }, true);
    yield where;
    before = floor;
    await nextTurn();
  } while (before !== undefined);
}

export async function countRows(db: Db, table: Sequenced, request: Omit<Scan, keyof PageRequest>): Promise<number> {
  let total = 0;
  for await (const where of slicesOf(db, table, request))
    total += (await db.q.select({ rows: count() }).from(table).where(where))[0]?.rows ?? 0;
  return total;
}
