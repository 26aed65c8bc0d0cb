import * as pg from 'drizzle-orm/pg-core';
import * as sqlite from 'drizzle-orm/sqlite-core';

// A prepared statement's null goes through `toDriver` too, and must stay SQL's null.
const asJson = {
  dataType: (): string => 'text',
  toDriver: (value: unknown): string => (value === null ? value : JSON.stringify(value)) as string,
  fromDriver: (text: string): unknown => JSON.parse(text),
};

/** The few builders that the schema is written in. Queries are typed against these. */
export const sqliteColumns = {
  table: sqlite.sqliteTable,
  index: sqlite.index,
  uniqueIndex: sqlite.uniqueIndex,
  /** PostgreSQL refuses a row whose index entry is over 2,704 bytes. */
  canIndexLongText: true,
  primaryKey: sqlite.primaryKey,
  /** Rises with each row, and is never used twice. */
  serial: () => sqlite.integer().primaryKey({ autoIncrement: true }),
  /** Also every time, as milliseconds since the epoch. */
  integer: () => sqlite.integer(),
  boolean: () => sqlite.integer({ mode: 'boolean' }),
  text: () => sqlite.text(),
  bytes: () => sqlite.customType<{ data: Buffer }>({ dataType: () => 'blob' })(),
  json: <Value>() => sqlite.customType<{ data: unknown; driverData: string }>(asJson)().$type<Value>(),
};

export type Columns = typeof sqliteColumns;

export const postgresColumns = {
  table: pg.pgTable,
  index: pg.index,
  uniqueIndex: pg.uniqueIndex,
  canIndexLongText: false,
  primaryKey: pg.primaryKey,
  serial: () => pg.bigserial({ mode: 'number' }).primaryKey(),
  integer: () => pg.bigint({ mode: 'number' }),
  boolean: () => pg.boolean(),
  // Byte order, as in SQLite, so that a prefix is a range of an index.
  text: () => pg.customType<{ data: string }>({ dataType: () => 'text COLLATE "C"' })(),
  bytes: () => pg.customType<{ data: Buffer }>({ dataType: () => 'bytea' })(),
  json: () => pg.customType<{ data: unknown; driverData: string }>(asJson)(),
} satisfies Record<keyof Columns, unknown> as unknown as Columns;
