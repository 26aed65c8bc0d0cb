import { and, asc, eq, inArray, lte, max, min, sql } from 'drizzle-orm';
import type { AlertPort } from '../schema/alerts';
import type { Row } from '../schema/tables';
import { type Db, fixedLimit, param, prepared, type Tx } from '../store/connection';
import { type Channel, updateChannel } from './channels';

export type RaisedAlert = Row<'alerts'>;
export type QueuedAlert = Row<'alertOutbox'>;
export type Notice = Pick<QueuedAlert, 'id' | 'at' | 'port' | 'alert'>;

export const raisedBatchSize = 200;
/** Room for 10,000 ports to enter backoff and leave it. Past this, a channel's oldest alerts are dropped. */
export const mostPending = 25_000;

const selectRaised = prepared(({ q, t }) =>
  q.select().from(t.alerts).orderBy(asc(t.alerts.seq)).limit(fixedLimit(raisedBatchSize)),
);

const selectSpan = prepared(({ q, t: { alertOutbox } }) =>
  q
    .select({
      oldestAt: min(alertOutbox.at),
      newestAt: max(alertOutbox.at),
      loginRefusedAt: min(sql`case when ${alertOutbox.event} = 'login.refused' then ${alertOutbox.at} end`).mapWith(
        Number,
      ),
    })
    .from(alertOutbox)
    .where(eq(alertOutbox.channelSeq, param('channelSeq'))),
);

/** The oldest that have not been handed to the channels. */
export function raisedAlerts(db: Db): Promise<RaisedAlert[]> {
  return selectRaised(db).execute();
}

export async function clearRaisedAlerts({ q, t }: Tx, throughSeq: number): Promise<void> {
  await q.delete(t.alerts).where(lte(t.alerts.seq, throughSeq));
}

export function alertPortOf(port: Pick<Row<'ports'>, 'id' | 'host' | 'isSample' | 'options'>): AlertPort {
  const { contact, partner, priority } = port.options;
  return { id: port.id, host: port.host, isSample: port.isSample, contact, partner, priority };
}

export async function alertPorts({ q, t: { ports } }: Db, portIds: string[]): Promise<Map<string, AlertPort>> {
  const rows = await q
    .select({ id: ports.id, host: ports.host, isSample: ports.isSample, options: ports.options })
    .from(ports)
    .where(inArray(ports.id, portIds));
  return new Map(rows.map((port) => [port.id, alertPortOf(port)]));
}

/** Oldest first. */
export function queuedAlerts({ q, t: { alertOutbox } }: Db, channel: Channel, limit: number): Promise<QueuedAlert[]> {
  return q
    .select()
    .from(alertOutbox)
    .where(eq(alertOutbox.channelSeq, channel.seq))
    .orderBy(asc(alertOutbox.seq))
    .limit(limit);
}

export type QueueSpan = Record<'oldestAt' | 'newestAt' | 'loginRefusedAt', number | null>;

export async function queueSpan(db: Db, channel: Channel): Promise<QueueSpan> {
  return (await selectSpan(db).execute({ channelSeq: channel.seq }))[0] as QueueSpan;
}

/** Answers with how many went. The caller counts them off the channel. */
export async function dequeueAlerts(
  { q, t: { alertOutbox } }: Tx,
  channel: Channel,
  throughSeq: number,
): Promise<number> {
  const rows = await q
    .delete(alertOutbox)
    .where(and(eq(alertOutbox.channelSeq, channel.seq), lte(alertOutbox.seq, throughSeq)))
    .returning({ seq: alertOutbox.seq });
  return rows.length;
}

export async function enqueueAlerts(tx: Tx, channel: Channel, notices: Notice[]): Promise<void> {
  const rows = notices.map((notice) => ({ ...notice, channelSeq: channel.seq, event: notice.alert.event }));
  await tx.q.insert(tx.t.alertOutbox).values(rows);
  const pending = channel.pending + rows.length;
  const lastDropped = pending > mostPending && (await queuedAlerts(tx, channel, pending - mostPending)).at(-1);
  const dropped = lastDropped ? await dequeueAlerts(tx, channel, lastDropped.seq) : 0;
  await updateChannel(tx, channel, { pending: pending - dropped, dropped: channel.dropped + dropped });
}
