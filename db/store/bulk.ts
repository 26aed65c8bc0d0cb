import { getTableColumns, getTableName } from 'drizzle-orm';
import { toSnakeCase } from 'drizzle-orm/casing';
import type { SQLiteColumn } from 'drizzle-orm/sqlite-core';
import type { Row, Tables } from '../schema/tables';
import type { Dialect, Tx } from './connection';

// Statements over many rows, for the writes that happen once for each file. One statement for many saves PostgreSQL
// its round trips, and SQLite the work that it repeats for each statement.

/** Each statement takes a power of two of rows, so that a few cached statements cover any number. */
const maxRowsPerStatement = 64;

type Names = { table: string; columns: string[]; dialect: Dialect };
type Bulk<Values> = (tx: Tx, rows: Values[]) => Promise<unknown[][]>;
type Key<Table extends keyof Tables> = keyof Row<Table> & string;

function tuplesOf(dialect: Dialect, columns: SQLiteColumn[], count: number): string {
  // PostgreSQL cannot tell a parameter's type in a list of values.
  const typeOf = (column: SQLiteColumn): string =>
    column.getSQLType().replace('bigserial', 'bigint').split(' ')[0] as string;
  const slot = (column: SQLiteColumn, position: number): string =>
    dialect === 'sqlite' ? '?' : `$${position + 1}::${typeOf(column)}`;
  const tuple = (row: number): string =>
    `(${columns.map((column, index) => slot(column, row * columns.length + index))})`;
  return Array.from({ length: count }, (_, row) => tuple(row)).join();
}

function bulk<Table extends keyof Tables, Column extends Key<Table>>(
  table: Table,
  keys: readonly Column[],
  statementOf: (names: Names, tuples: string) => string,
): Bulk<Pick<Row<Table>, Column>> {
  const texts: Record<Dialect, string[]> = { sqlite: [], postgres: [] };
  return async ({ dialect, t, execute }, rows) => {
    const all: Record<string, SQLiteColumn> = getTableColumns(t[table]);
    const columns = keys.map((key) => all[key] as SQLiteColumn);
    const answers: unknown[][] = [];
    for (let start = 0, count = maxRowsPerStatement; start < rows.length; start += count) {
      while (start + count > rows.length) count /= 2;
      const values: unknown[] = new Array(count * keys.length);
      for (let row = start, at = 0; row < start + count; row++) {
        for (let index = 0; index < keys.length; index++, at++) {
          const key = keys[index] as Column;
          // Rows share most of their values, and encoding one as JSON is expensive.
          const isRepeat = row > start && rows[row]?.[key] === rows[row - 1]?.[key];
          values[at] = isRepeat ? values[at - keys.length] : columns[index]?.mapToDriverValue(rows[row]?.[key]);
        }
      }
      const text =
        texts[dialect][count] ??
        statementOf(
          { table: getTableName(t[table]), columns: keys.map((key) => `"${toSnakeCase(key)}"`), dialect },
          tuplesOf(dialect, columns, count),
        );
      texts[dialect][count] = text;
      answers.push(...(await execute(text, values)));
    }
    return answers;
  };
}

/** A failed job is rolled back whole, so SQLite need keep no journal to undo one statement. */
const verb = (name: string, dialect: Dialect): string => (dialect === 'sqlite' ? `${name} or fail` : name);

const insertOf = ({ table, columns, dialect }: Names, tuples: string): string =>
  `${verb('insert', dialect)} into ${table} (${columns}) values ${tuples}`;

export function bulkInsert<Table extends keyof Tables, Column extends Key<Table>>(
  table: Table,
  keys: readonly Column[],
): Bulk<Pick<Row<Table>, Column>> {
  return bulk(table, keys, insertOf);
}

/** Returns each row's new `seq`. */
export function bulkInsertNumbered<Table extends keyof Tables, Column extends Key<Table>>(
  table: Table,
  keys: readonly Column[],
): (tx: Tx, rows: Pick<Row<Table>, Column>[]) => Promise<number[]> {
  const insert = bulk(table, keys, (names, tuples) => `${insertOf(names, tuples)} returning seq`);
  // They are numbered in order, but may be returned in any.
  return async (tx, rows) => (await insert(tx, rows)).map(([seq]) => seq as number).sort((a, b) => a - b);
}

/** The first `keyCount` columns are the primary key. No two rows may have the same. */
export function bulkUpsert<Table extends keyof Tables, Column extends Key<Table>>(
  table: Table,
  keys: readonly Column[],
  keyCount: number,
): Bulk<Pick<Row<Table>, Column>> {
  return bulk(table, keys, (names, tuples) => {
    const changes = names.columns.slice(keyCount).map((column) => `${column} = excluded.${column}`);
    return `${insertOf(names, tuples)} on conflict (${names.columns.slice(0, keyCount)}) do update set ${changes}`;
  });
}

/** The first column is `seq`, and names the row. The others are set. */
export function bulkUpdate<Table extends keyof Tables, Column extends Key<Table>>(
  table: Table,
  keys: readonly Column[],
): Bulk<Pick<Row<Table>, Column>> {
  return bulk(table, keys, ({ table: name, columns, dialect }, tuples) => {
    const changes = columns.map((column, index) => `${column} = given.column${index + 1}`).slice(1);
    return `${verb('update', dialect)} ${name} set ${changes} from (values ${tuples}) as given where ${name}.seq = given.column1`;
  });
}
