import { sql } from 'drizzle-orm';
import type { AlertEvent } from '@/lib/model/alert';
import type { ChannelFilter, ChannelType, ChannelView } from '@/lib/model/contract/alerts';
import type { Priority } from '@/lib/model/partner';
import type { Locale } from '@/lib/model/settings';
import type { Columns } from './columns';

/** The port as it was when the alert was handed to the channels. It may be gone by the time that one is sent. */
export type AlertPort = {
  id: string;
  host: string;
  contact: string;
  isSample: boolean;
  /** Both are missing from alerts that version 0.1.0 stored. */
  partner?: string;
  priority?: Priority;
};

/** Why a channel took no message. `code` is a key of `alerts.failures`, and `detail` holds no secret. */
export type ChannelFailure = {
  code:
    | 'connection'
    | 'proxy'
    | 'timeout'
    | 'tls'
    | 'login'
    | 'refused'
    | 'redirect'
    | 'gone'
    | 'throttled'
    | 'recipients';
  detail: string;
};

/** The right to send a channel's next message. It ends with its instance's run, or at `until`. */
export type Claim = { token: string; instance: string; runId: string | null; until: number };

export type LimitEvent = Extract<AlertEvent['event'], `limit.${string}`>;

export function alertTables({ table, index, primaryKey, serial, text, integer, boolean, json }: Columns) {
  return {
    /** Raised, and not yet handed to the channels. */
    alerts: table('alerts', {
      seq: serial(),
      at: integer().notNull(),
      portId: text().notNull(),
      alert: json<AlertEvent>().notNull(),
      /** Only when the port has been deleted since. */
      deletedPort: json<AlertPort>(),
    }),
    alertChannels: table('alert_channels', {
      seq: serial(),
      id: text().notNull().unique(),
      type: text().$type<ChannelType>().notNull(),
      name: text().notNull(),
      locale: text().$type<Locale>().notNull(),
      timeZone: text().notNull(),
      enabled: boolean().notNull(),
      filter: json<ChannelFilter>().notNull().default(sql`'{"partners":[],"priorities":[],"events":[]}'`),
      destination: text().notNull(),
      hasSecret: boolean().notNull(),
      smtp: json<NonNullable<ChannelView['smtp']>>(),
      /** The URL, the signing secret and the SMTP password. */
      sealedSecrets: text().notNull(),
      createdAt: integer().notNull(),
      /** Goes up with each save. */
      revision: integer().notNull().default(1),
      /** Its rows in the outbox. */
      pending: integer().notNull().default(0),
      /** Alerts that were given up since its last message, which the next one tells of. */
      dropped: integer().notNull().default(0),
      /** Failed tries in a row, and those of them in which the service refused the message itself. */
      failures: integer().notNull().default(0),
      refusals: integer().notNull().default(0),
      notBefore: integer().notNull().default(0),
      /** Each mail or chat message moves this on by a minute. Messages wait while it is too far ahead. */
      pacedUntil: integer().notNull().default(0),
      claim: json<Claim>(),
      lastSentAt: integer(),
      lastFailure: json<ChannelFailure & { at: number }>(),
    }),
    /** A row for each alert that a channel has yet to take. */
    alertOutbox: table(
      'alert_outbox',
      {
        seq: serial(),
        channelSeq: integer().notNull(),
        /** The same on every try, so that a receiver can tell a repeat. */
        id: text().notNull(),
        at: integer().notNull(),
        event: text().$type<AlertEvent['event']>().notNull(),
        port: json<AlertPort>().notNull(),
        alert: json<AlertEvent>().notNull(),
      },
      (row) => [index('alert_outbox_by_channel').on(row.channelSeq, row.seq)],
    ),
    /** The limits that ports are past and have alerted for, so that each breach alerts once. */
    alertBreaches: table(
      'alert_breaches',
      {
        portId: text().notNull(),
        event: text().$type<LimitEvent>().notNull(),
        /** Tells the port from an earlier one with the same id. */
        portSeq: integer().notNull(),
        since: integer().notNull(),
      },
      (row) => [primaryKey({ columns: [row.portId, row.event] })],
    ),
  };
}
