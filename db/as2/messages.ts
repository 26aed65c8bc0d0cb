import { hash } from 'node:crypto';
import { and, asc, desc, eq, isNotNull, lte, min, sql } from 'drizzle-orm';
import type { Row } from '../schema/tables';
import { type Db, fixedLimit, param, params, prepared, type Tx } from '../store/connection';

export type MessageRow = Row<'as2Messages'>;

/** `owner` is the port of a sent message, and the two names of a received one. */
export function messageKey(owner: string, bareMessageId: string): string {
  return hash('sha256', `${owner}\0${bareMessageId}`, 'base64');
}

const given = ['key', 'portId', 'fileSeq', 'direction', 'messageId', 'mics', 'layers'] as const;
const mdnColumns = ['mdnDueAt', 'mdnAt', 'mdn', 'mdnHeaders', 'mdnBody', 'certificate'] as const;
const defaults = {
  dispatch: null,
  sends: 0,
  mdnDueAt: null,
  mdnAt: null,
  mdn: null,
  mdnHeaders: null,
  mdnBody: null,
  certificate: null,
  postUrl: null,
  postAt: null,
  postTries: 0,
};

type NewMessage = Pick<MessageRow, (typeof given)[number]> & Partial<Pick<MessageRow, keyof typeof defaults>>;
export type SentMessage = Omit<Pick<MessageRow, (typeof given)[number] | 'dispatch' | 'mdnDueAt'>, 'direction'>;
export type MdnColumns = Pick<MessageRow, (typeof mdnColumns)[number]>;

const columns = [...given, ...(Object.keys(defaults) as (keyof typeof defaults)[]), 'createdAt'] as const;

const insert = prepared(({ q, t }) => q.insert(t.as2Messages).values(params(...columns)));

const upsertSent = prepared(({ q, t }) =>
  q
    .insert(t.as2Messages)
    .values(params(...columns))
    .onConflictDoUpdate({
      target: t.as2Messages.key,
      set: { dispatch: sql`excluded.dispatch`, mdnDueAt: sql`excluded.mdn_due_at` },
    }),
);

const updateMdn = prepared(({ q, t }) =>
  q
    .update(t.as2Messages)
    .set(params(...mdnColumns))
    .where(eq(t.as2Messages.key, param('key'))),
);

export async function insertMessage(tx: Tx, message: NewMessage): Promise<void> {
  await insert(tx).execute({ ...defaults, ...message, createdAt: tx.now });
}

/** A message that goes again keeps its count and its last receipt. */
export async function storeSentMessages(tx: Tx, messages: SentMessage[]): Promise<void> {
  for (const message of messages)
    await upsertSent(tx).execute({ ...defaults, ...message, direction: 'send', createdAt: tx.now });
}

export async function storeMdn(tx: Tx, key: string, mdn: MdnColumns): Promise<void> {
  await updateMdn(tx).execute({ key, ...mdn });
}

export async function updateMessage({ q, t }: Tx, seq: number, change: Partial<MessageRow>): Promise<void> {
  await q.update(t.as2Messages).set(change).where(eq(t.as2Messages.seq, seq));
}

/** For a file that takes another's place. */
export async function moveMessages({ q, t: { as2Messages } }: Tx, fromSeq: number, toSeq: number): Promise<void> {
  await q.update(as2Messages).set({ fileSeq: toSeq }).where(eq(as2Messages.fileSeq, fromSeq));
}

const selectByKey = prepared(({ q, t: { as2Messages } }) =>
  q
    .select()
    .from(as2Messages)
    .where(eq(as2Messages.key, param('key'))),
);

export async function findMessage(db: Db, key: string): Promise<MessageRow | undefined> {
  return (await selectByKey(db).execute({ key }))[0];
}

const selectLast = prepared(({ q, t: { as2Messages } }) =>
  q
    .select()
    .from(as2Messages)
    .where(eq(as2Messages.fileSeq, param('fileSeq')))
    .orderBy(desc(as2Messages.seq))
    .limit(fixedLimit(1)),
);

export async function lastMessageOf(db: Db, fileSeq: number): Promise<MessageRow | undefined> {
  return (await selectLast(db).execute({ fileSeq }))[0];
}

/** Our receipts that are due to be posted, oldest first. */
export function mdnsToPost({ q, t: { as2Messages } }: Db, now: number, limit: number): Promise<MessageRow[]> {
  const { postAt } = as2Messages;
  return q
    .select()
    .from(as2Messages)
    .where(and(isNotNull(postAt), lte(postAt, now)))
    .orderBy(asc(postAt))
    .limit(limit);
}

export async function nextPostAt({ q, t: { as2Messages } }: Db): Promise<number | null> {
  const [row] = await q
    .select({ at: min(as2Messages.postAt) })
    .from(as2Messages)
    .where(isNotNull(as2Messages.postAt));
  return row?.at ?? null;
}
