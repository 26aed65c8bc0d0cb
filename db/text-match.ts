import { and, or, type SQL, sql } from 'drizzle-orm';
import type { SQLiteColumn } from 'drizzle-orm/sqlite-core';
import { type Db, searchKeyOf } from './store/connection';

export function contains({ dialect }: Db, text: SQL | SQLiteColumn, part: string): SQL {
  return sql`${sql.raw(dialect === 'sqlite' ? 'instr' : 'strpos')}(${text}, ${part}) > 0`;
}

/** The words of a search. A row matches if it has every one of them. */
export function termsOf(search = ''): string[] {
  return searchKeyOf(search).split(/\s+/).filter(Boolean);
}

export function containsAll(db: Db, text: SQLiteColumn, terms: string[]): SQL | undefined {
  return and(...terms.map((term) => contains(db, text, term)));
}

/** SQL knows the letter case of ASCII alone, so other letters match as they were typed, or in lower case. */
export function portIdContains(db: Db, portId: SQLiteColumn, part: string | undefined): SQL | undefined {
  if (!part) return undefined;
  const asTyped = part.normalize('NFC').replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  return or(...[...new Set([asTyped, searchKeyOf(part)])].map((key) => contains(db, sql`lower(${portId})`, key)));
}
