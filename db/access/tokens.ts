import { and, desc, eq, lt } from 'drizzle-orm';
import type { NewRow, Row } from '../schema/tables';
import { type Db, param, prepared, type Tx } from '../store/connection';

export type Token = Row<'tokens'>;

const selectByHash = prepared(({ q, t }) =>
  q
    .select()
    .from(t.tokens)
    .where(eq(t.tokens.secretHash, param('secretHash'))),
);

export async function findToken(db: Db, secretHash: string): Promise<Token | undefined> {
  const [token] = await selectByHash(db).execute({ secretHash });
  return token;
}

export function selectTokens({ q, t }: Db, limit: number, beforeSeq?: number, userId?: string): Promise<Token[]> {
  const isEarlier = beforeSeq === undefined ? undefined : lt(t.tokens.seq, beforeSeq);
  const isOfUser = userId === undefined ? undefined : eq(t.tokens.userId, userId);
  return q.select().from(t.tokens).where(and(isEarlier, isOfUser)).orderBy(desc(t.tokens.seq)).limit(limit);
}

export async function insertToken(tx: Tx, token: NewRow<'tokens'>): Promise<Token> {
  const [inserted] = await tx.q.insert(tx.t.tokens).values(token).returning();
  tx.touch('access');
  return inserted as Token;
}

export async function recordTokenUse(tx: Tx, id: string): Promise<void> {
  await tx.q.update(tx.t.tokens).set({ lastUsedAt: tx.now }).where(eq(tx.t.tokens.id, id));
  tx.touch('access');
}

export async function deleteToken(tx: Tx, id: string): Promise<Token | undefined> {
  const [deleted] = await tx.q.delete(tx.t.tokens).where(eq(tx.t.tokens.id, id)).returning();
  tx.touch('access');
  return deleted;
}

export async function userIdOfToken({ q, t }: Db, id: string): Promise<string | null> {
  const [token] = await q.select({ userId: t.tokens.userId }).from(t.tokens).where(eq(t.tokens.id, id));
  return token?.userId ?? null;
}

export function deleteTokensOf({ q, t }: Tx, userId: string): Promise<Token[]> {
  return q.delete(t.tokens).where(eq(t.tokens.userId, userId)).returning();
}

export function disownTokensOf({ q, t }: Tx, userId: string): Promise<Token[]> {
  return q.update(t.tokens).set({ userId: null }).where(eq(t.tokens.userId, userId)).returning();
}
