import { gt, inArray, lte, or, sql } from 'drizzle-orm';
import type { Row } from '../schema/tables';
import type { Db, Tx } from '../store/connection';

export function readGuesses({ q, t }: Db, keys: string[]): Promise<Row<'guesses'>[]> {
  return q.select().from(t.guesses).where(inArray(t.guesses.key, keys));
}

/** A window that ends too far ahead was opened before the clock was set back. */
export async function closeOldWindows({ q, t: { guesses }, now }: Tx, windowMs: number): Promise<void> {
  await q.delete(guesses).where(or(lte(guesses.endsAt, now), gt(guesses.endsAt, now + 2 * windowMs)));
}

/** A key's first guess opens its window. */
export async function addGuess({ q, t: { guesses }, now }: Tx, keys: string[], windowMs: number): Promise<void> {
  await q
    .insert(guesses)
    .values(keys.map((key) => ({ key, count: 1, endsAt: now + windowMs })))
    .onConflictDoUpdate({ target: guesses.key, set: { count: sql`${guesses.count} + 1` } });
}

export async function takeBackGuess({ q, t: { guesses } }: Tx, keys: string[]): Promise<void> {
  await q
    .update(guesses)
    .set({ count: sql`${guesses.count} - 1` })
    .where(inArray(guesses.key, keys));
}
