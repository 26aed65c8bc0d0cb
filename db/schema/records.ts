import { sql } from 'drizzle-orm';
import type { CycleResult } from '@/lib/backoff/verdict';
import type { Agent } from '@/lib/model/actor';
import type { Cause } from '@/lib/model/cause';
import type { BackoffEndReason, LogEntry, LogLevel } from '@/lib/model/log-entry';
import type { Direction } from '@/lib/model/port';
import type { Values } from '@/lib/model/problem';
import type { Columns } from './columns';

export function recordTables({ table, index, uniqueIndex, serial, text, integer, json }: Columns) {
  return {
    applicationLog: table(
      'application_log',
      {
        seq: serial(),
        at: integer().notNull(),
        portId: text(),
        instance: text().notNull(),
        level: text().$type<LogLevel>().notNull(),
        entry: json<LogEntry>().notNull(),
      },
      (row) => [
        index('application_log_by_port').on(row.portId, row.seq),
        index('application_log_by_level').on(row.level, row.seq),
        index('application_log_by_port_level').on(row.portId, row.level, row.seq),
        index('application_log_by_time').on(row.at),
      ],
    ),
    transactionLog: table(
      'transaction_log',
      {
        seq: serial(),
        at: integer().notNull(),
        portId: text().notNull(),
        instance: text().notNull(),
        direction: text().$type<Direction>().notNull(),
        result: text().$type<'success' | 'failed'>().notNull(),
        fileId: text(),
        fileName: text(),
        /** Of a file that came or went. A deadline needs it after the file has been deleted. */
        fileSize: integer(),
        by: json<Agent>().notNull(),
        cause: json<Cause>(),
      },
      (row) => [
        index('transaction_log_by_port').on(row.portId, row.seq),
        index('transaction_log_by_file').on(row.fileId),
        index('transaction_log_by_time').on(row.at),
        index('transaction_log_failures').on(row.seq).where(sql`result = 'failed'`),
        index('transaction_log_failures_by_port').on(row.portId, row.seq).where(sql`result = 'failed'`),
      ],
    ),
    auditLog: table(
      'audit_log',
      {
        seq: serial(),
        at: integer().notNull(),
        portId: text(),
        by: json<Agent>().notNull(),
        /** A key of the `audit` catalogue. */
        action: text().notNull(),
        details: json<Values>().notNull(),
      },
      (row) => [index('audit_log_by_port').on(row.portId, row.seq), index('audit_log_by_time').on(row.at)],
    ),
    cycles: table(
      'cycles',
      {
        seq: serial(),
        portId: text().notNull(),
        instance: text().notNull(),
        direction: text().$type<Direction>().notNull(),
        by: json<Agent>().notNull(),
        startedAt: integer().notNull(),
        endedAt: integer().notNull(),
        result: text().$type<CycleResult>().notNull(),
        cycles: integer().notNull(),
        succeeded: integer().notNull(),
        failed: integer().notNull(),
        cause: json<Cause>(),
      },
      (row) => [index('cycles_by_port').on(row.portId, row.seq)],
    ),
    /** One row for an outage, however many instances it pauses. */
    backoffPeriods: table(
      'backoff_periods',
      {
        seq: serial(),
        portId: text().notNull(),
        startedAt: integer().notNull(),
        endedAt: integer(),
        pauses: integer().notNull(),
        cause: json<Cause>().notNull(),
        endReason: text().$type<BackoffEndReason>(),
        endedBy: json<Agent>(),
        filesWaited: integer(),
      },
      (row) => [index('backoff_periods_by_port').on(row.portId, row.seq)],
    ),
    /**
     * Changes in each hour, for all ports. Summed over all hours, the four statuses give the files there are now, so
     * these rows never expire.
     */
    hourlyTotals: table('hourly_totals', {
      hour: integer().primaryKey(),
      sent: integer().notNull(),
      failed: integer().notNull(),
      fetched: integer().notNull(),
      unsent: integer().notNull(),
      /** The highest that `unsent` got during the hour. */
      unsentPeak: integer().notNull().default(0),
      success: integer().notNull(),
      error: integer().notNull(),
      received: integer().notNull(),
    }),

    /** The last week of the same for each port, for readers who see only some ports. */
    portHours: table(
      'port_hours',
      {
        seq: serial(),
        portId: text().notNull(),
        hour: integer().notNull(),
        sent: integer().notNull(),
        failed: integer().notNull(),
        fetched: integer().notNull(),
        unsent: integer().notNull(),
        unsentPeak: integer().notNull(),
      },
      (row) => [uniqueIndex('port_hours_by_port').on(row.portId, row.hour)],
    ),
  };
}
