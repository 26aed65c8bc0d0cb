import { and, desc, eq, gt, sql } from 'drizzle-orm';
import { Problem } from '@/lib/model/problem';
import type { NewRow, Row } from '../schema/tables';
import { type Db, param, prepared, type Tx } from '../store/connection';

export type Channel = Row<'alertChannels'>;

const selectWaiting = prepared(({ q, t: { alertChannels } }) =>
  q
    .select()
    .from(alertChannels)
    .where(and(sql`${alertChannels.enabled}`, gt(alertChannels.pending, 0))),
);

const selectOne = prepared(({ q, t: { alertChannels } }) =>
  q
    .select()
    .from(alertChannels)
    .where(eq(alertChannels.id, param('id'))),
);

/** Newest first. */
export function listChannels({ q, t }: Db): Promise<Channel[]> {
  return q.select().from(t.alertChannels).orderBy(desc(t.alertChannels.seq));
}

export function channelsWithAlerts(db: Db): Promise<Channel[]> {
  return selectWaiting(db).execute();
}

export async function findChannel(db: Db, id: string): Promise<Channel | undefined> {
  return (await selectOne(db).execute({ id }))[0];
}

export async function requireChannel(db: Db, id: string): Promise<Channel> {
  const channel = await findChannel(db, id);
  if (!channel) throw new Problem('not-found', 'channel-not-found', { id });
  return channel;
}

export async function insertChannel(tx: Tx, channel: NewRow<'alertChannels'>): Promise<Channel> {
  const [inserted] = await tx.q.insert(tx.t.alertChannels).values(channel).returning();
  tx.touch('alerts');
  return inserted as Channel;
}

/** A channel that is switched off forgets what was waiting, so that it brings no stale news when it is back. */
export async function updateChannel(tx: Tx, channel: Channel, change: Partial<Channel>): Promise<Channel> {
  const { alertChannels, alertOutbox } = tx.t;
  const isSwitchedOff = change.enabled === false;
  if (isSwitchedOff) await tx.q.delete(alertOutbox).where(eq(alertOutbox.channelSeq, channel.seq));
  const columns = isSwitchedOff ? { ...change, pending: 0, dropped: 0 } : change;
  await tx.q.update(alertChannels).set(columns).where(eq(alertChannels.seq, channel.seq));
  tx.touch('alerts');
  return { ...channel, ...columns };
}

export async function deleteChannel(tx: Tx, { seq }: Channel): Promise<void> {
  await tx.q.delete(tx.t.alertOutbox).where(eq(tx.t.alertOutbox.channelSeq, seq));
  await tx.q.delete(tx.t.alertChannels).where(eq(tx.t.alertChannels.seq, seq));
  tx.touch('alerts');
}
