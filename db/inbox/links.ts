import { and, desc, eq, lt, sql } from 'drizzle-orm';
import { Problem } from '@/lib/model/problem';
import type { NewRow, Row } from '../schema/tables';
import { type Db, param, prepared, type Tx } from '../store/connection';

export type UploadLink = Row<'uploadLinks'>;

const selectByHash = prepared(({ q, t }) =>
  q
    .select()
    .from(t.uploadLinks)
    .where(eq(t.uploadLinks.secretHash, param('secretHash'))),
);

const addUse = prepared(({ q, t: { uploadLinks } }) =>
  q
    .update(uploadLinks)
    .set({ lastUsedAt: sql`${param('now')}`, filesReceived: sql`${uploadLinks.filesReceived} + 1` })
    .where(eq(uploadLinks.id, param('id'))),
);

/** Expired ones too. */
export async function findLink(db: Db, secretHash: string): Promise<UploadLink | undefined> {
  const [link] = await selectByHash(db).execute({ secretHash });
  return link;
}

export async function requireLink({ q, t }: Db, id: string): Promise<UploadLink> {
  const [link] = await q.select().from(t.uploadLinks).where(eq(t.uploadLinks.id, id));
  if (!link) throw new Problem('not-found', 'link-not-found');
  return link;
}

export function selectLinks({ q, t }: Db, portId: string, limit: number, beforeSeq?: number): Promise<UploadLink[]> {
  const isEarlier = beforeSeq === undefined ? undefined : lt(t.uploadLinks.seq, beforeSeq);
  return q
    .select()
    .from(t.uploadLinks)
    .where(and(eq(t.uploadLinks.portId, portId), isEarlier))
    .orderBy(desc(t.uploadLinks.seq))
    .limit(limit);
}

export async function insertLink({ q, t }: Tx, link: NewRow<'uploadLinks'>): Promise<UploadLink> {
  const [inserted] = await q.insert(t.uploadLinks).values(link).returning();
  return inserted as UploadLink;
}

export async function recordLinkUse(tx: Tx, id: string): Promise<void> {
  await addUse(tx).execute({ id, now: tx.now });
}

export async function deleteLink({ q, t }: Tx, id: string): Promise<void> {
  await q.delete(t.uploadLinks).where(eq(t.uploadLinks.id, id));
}
