import { and, desc, eq, lt, or, sql } from 'drizzle-orm';
import type { KeyFacts, KeyKind, PrivateHalf } from '@/lib/model/key';
import { Problem } from '@/lib/model/problem';
import type { NewRow, Row } from '../schema/tables';
import { type Db, param, prepared, type Tx } from '../store/connection';
import type { Vault } from '../store/vault';

export type KeyRow = Row<'keys'>;
export type LoadedKey = KeyFacts & { name: string } & Partial<PrivateHalf>;

const selectOne = prepared(({ q, t: { keys } }) =>
  q
    .select()
    .from(keys)
    .where(eq(keys.id, param('id'))),
);

export async function findKey(db: Db, id: string): Promise<KeyRow | undefined> {
  return (await selectOne(db).execute({ id }))[0];
}

export async function requireKey(db: Db, id: string): Promise<KeyRow> {
  const key = await findKey(db, id);
  if (!key) throw new Problem('not-found', 'key-not-found', { id });
  return key;
}

/** A key for use, with its private half if it has one. */
export async function loadKey(db: Db, vault: Vault, id: string): Promise<LoadedKey | undefined> {
  const row = await findKey(db, id);
  if (!row) return undefined;
  const { sealedPrivate, ...key } = row;
  return sealedPrivate ? { ...key, ...vault.open<PrivateHalf>(sealedPrivate) } : key;
}

type KeyFilter = { kind?: KeyKind; search?: string; beforeSeq?: number; limit: number };

/** Newest first. */
export function findKeys({ q, t: { keys } }: Db, { kind, search, beforeSeq, limit }: KeyFilter): Promise<KeyRow[]> {
  const like = (text: string): string => `%${text.replace(/[!%_]/g, '!$&')}%`;
  const matches = (text: string) =>
    or(
      sql`lower(${keys.name} || ' ' || ${keys.subject} || ' ' || ${keys.fingerprint}) like lower(${like(text)}) escape '!'`,
      sql`${keys.id} like ${like(text.replace(/[\s:]/g, '').toUpperCase())} escape '!'`,
    );
  return q
    .select()
    .from(keys)
    .where(
      and(
        kind && eq(keys.kind, kind),
        search ? matches(search) : undefined,
        beforeSeq === undefined ? undefined : lt(keys.seq, beforeSeq),
      ),
    )
    .orderBy(desc(keys.seq))
    .limit(limit);
}

export async function insertKey(tx: Tx, key: NewRow<'keys'>): Promise<void> {
  await tx.q.insert(tx.t.keys).values(key);
  tx.touch('keys');
}

export async function updateKey(tx: Tx, id: string, change: Partial<KeyRow>): Promise<void> {
  await tx.q.update(tx.t.keys).set(change).where(eq(tx.t.keys.id, id));
  tx.touch('keys');
}

export async function removeKey(tx: Tx, id: string): Promise<void> {
  await tx.q.delete(tx.t.keys).where(eq(tx.t.keys.id, id));
  tx.touch('keys');
}
