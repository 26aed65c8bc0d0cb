import { desc, eq, lt } from 'drizzle-orm';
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

export function selectTokens({ q, t }: Db, limit: number, beforeSeq?: number): Promise<Token[]> {
  const isEarlier = beforeSeq === undefined ? undefined : lt(t.tokens.seq, beforeSeq);
  return q.select().from(t.tokens).where(isEarlier).orderBy(desc(t.tokens.seq)).limit(limit);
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
