import { sql } from 'drizzle-orm';
import type { Agent } from '@/lib/model/actor';
import type { Cause } from '@/lib/model/cause';
import type { IncidentEndReason } from '@/lib/model/contract/incidents';
import type { DelayCounts } from '@/lib/model/delays';
import type { Direction } from '@/lib/model/port';
import type { Columns } from './columns';

/** These rows outlive their port. `portSeq` tells it from a later one with the same id. */
export function incidentTables({ table, index, uniqueIndex, serial, text, integer, json }: Columns) {
  return {
    incidents: table(
      'incidents',
      {
        seq: serial(),
        portId: text().notNull(),
        portSeq: integer().notNull(),
        /** The first failure. */
        startedAt: integer().notNull(),
        /** When backoff began. */
        openedAt: integer().notNull(),
        endedAt: integer(),
        endReason: text().$type<IncidentEndReason>(),
        /** The directions that have failed, and not worked since. */
        failing: json<Direction[]>().notNull(),
        /** Of its latest pause. */
        cause: json<Cause>().notNull(),
        /** The time in which every instance skips the port, with what is still to come before `pausedUntil`. */
        pausedMs: integer().notNull(),
        pausedUntil: integer().notNull(),
        acknowledgedBy: json<Agent>(),
        acknowledgedAt: integer(),
        note: text().notNull().default(''),
        /** Only while it is open, critical and unacknowledged. */
        remindAt: integer(),
      },
      (row) => [
        index('incidents_by_port').on(row.portId, row.seq),
        index('incidents_for_reports').on(row.portSeq, row.startedAt, row.endedAt),
        uniqueIndex('incidents_open_by_port').on(row.portId).where(sql`ended_at is null`),
        index('incidents_open').on(row.seq).where(sql`ended_at is null`),
        index('incidents_to_remind').on(row.remindAt).where(sql`remind_at is not null`),
      ],
    ),

    /** Every hold, cut short where it was lifted or replaced. */
    holdPeriods: table(
      'hold_periods',
      { seq: serial(), portSeq: integer().notNull(), startsAt: integer().notNull(), endsAt: integer().notNull() },
      (row) => [index('hold_periods_by_port').on(row.portSeq, row.endsAt)],
    ),

    /** Reports of the past still count a deleted port towards its partner. */
    deletedPorts: table(
      'deleted_ports',
      {
        seq: serial(),
        portId: text().notNull(),
        portSeq: integer().notNull().unique(),
        partner: text().notNull(),
        partnerKey: text().notNull(),
        createdAt: integer().notNull(),
        deletedAt: integer().notNull(),
      },
      (row) => [
        index('deleted_ports_by_partner').on(row.partnerKey, row.portId),
        index('deleted_ports_by_id').on(row.portId),
      ],
    ),

    /** A port's running totals over the transaction log, at the end of each block of it in which the port moved a file. */
    transferTotals: table(
      'transfer_totals',
      {
        seq: serial(),
        portId: text().notNull(),
        /** The block's last row. */
        throughSeq: integer().notNull(),
        /** The time of the block's last file. */
        at: integer().notNull(),
        sent: integer().notNull(),
        received: integer().notNull(),
        delays: json<DelayCounts>().notNull(),
      },
      (row) => [uniqueIndex('transfer_totals_by_port').on(row.portId, row.throughSeq)],
    ),
  };
}
