import { type Placeholder, type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import type { SqliteRemoteDatabase } from 'drizzle-orm/sqlite-proxy';
import type { Topic } from '@/lib/model/change';
import type { Tables } from '../schema/tables';

export type Dialect = 'sqlite' | 'postgres';

/** Queries are typed against SQLite and run on both dialects. End one with `await` or `.prepare().execute()`. */
export type Db = {
  dialect: Dialect;
  q: Pick<SqliteRemoteDatabase, 'select' | 'selectDistinct' | 'insert' | 'update' | 'delete'>;
  t: Tables;
  /** Set on a reader that sees only the rows of some ports: the reader that sees them all. */
  unscoped?: Db;
};

/** Changes a statement, and its values, on the way to the database. */
export type Rewrite = (text: string, values: unknown[]) => [text: string, values: unknown[]];

/** A write job's connection. A job awaits only SQL and may run twice, so its other effects go in `afterCommit`. */
export type Tx = Db & {
  now: number;
  instance: string;
  /** Tells the engine and open pages, on every instance, once this is committed. */
  touch(topic: Topic, portId?: string): void;
  afterCommit(effect: () => void): void;
  /** Runs SQL text in this dialect, and answers with the rows as arrays. */
  execute(statement: string, values: unknown[]): Promise<unknown[][]>;
};

/** Builds a statement once for each connection. Building costs many times what running does. */
export function prepared<Statement>(build: (db: Db) => { prepare(): Statement }): (db: Db) => Statement {
  const statements = new WeakMap<Db['q'], Statement>();
  return (db) => {
    let statement = statements.get(db.q);
    if (!statement) {
      statement = build(db).prepare();
      statements.set(db.q, statement);
    }
    return statement;
  };
}

/** A placeholder where Drizzle's types want SQL. Its value goes to the driver as it is. */
export function param<Value = never>(name: string): SQL<Value> {
  return sql`${sql.placeholder(name)}`;
}

/** Placeholders named after columns, for `values` or `set`. Their values are encoded as those columns are. */
export function params<Name extends string>(...names: Name[]): Record<Name, SQL> {
  return Object.fromEntries(names.map((name) => [name, sql.placeholder(name)])) as unknown as Record<Name, SQL>;
}

/** `column in (…)` for a list of any length in one parameter, whose value is the list as JSON. */
export function inList({ dialect }: Db, column: SQLWrapper, list: SQL | string, kind: 'integer' | 'text'): SQL {
  if (dialect === 'sqlite') return sql`${column} in (select value from json_each(${list}))`;
  const cast = sql.raw(kind === 'integer' ? 'bigint' : 'text');
  return sql`${column} = any(array(select json_array_elements_text(${list}::json)::${cast}))`;
}

/** A limit written into the statement. SQLite plans a statement anew on each run when its limit is a parameter. */
export function fixedLimit(rows: number): Placeholder {
  return sql.raw(String(rows)) as unknown as Placeholder;
}

/** How names are compared in a search. */
export function searchKeyOf(text: string): string {
  return text.normalize('NFC').toLowerCase();
}
