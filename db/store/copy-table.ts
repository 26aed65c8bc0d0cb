import type Database from 'better-sqlite3';
import type { Driver } from './driver';

/** A row holds at most 32 KiB of contents, so this bounds the memory. */
const rowsPerInsert = 200;

/** Copies a SQLite table into the PostgreSQL table of the same name. Values need no conversion: PostgreSQL reads 0 and 1 as booleans. */
export async function copyTable(source: Database.Database, target: Driver, table: string): Promise<void> {
  const select = source.prepare<[], unknown[]>(`select * from "${table}"`).raw();
  const columns = select.columns().map(({ name }) => `"${name}"`);
  const rows: unknown[][] = [];

  async function insertRows(): Promise<void> {
    let count = 0;
    const tuples = rows.map((row) => `(${row.map(() => `$${++count}`)})`);
    await target.execute(`insert into "${table}" (${columns}) values ${tuples}`, rows.splice(0).flat());
  }

  for (const row of select.iterate()) if (rows.push(row) === rowsPerInsert) await insertRows();
  if (rows.length > 0) await insertRows();

  // The highest number ever given, and not the highest left, so that none is used twice.
  const lastSeq = source.prepare('select seq from sqlite_sequence where name = ?').pluck().get(table);
  if (lastSeq) await target.execute(`select setval(pg_get_serial_sequence($1, 'seq'), $2)`, [table, lastSeq]);
  await target.execute(`analyze "${table}"`);
}
