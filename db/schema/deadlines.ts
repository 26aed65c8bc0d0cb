import { sql } from 'drizzle-orm';
import type { DeadlineRisk, DeadlineState } from '@/lib/model/deadline';
import type { Direction } from '@/lib/model/port';
import type { Columns } from './columns';

export function deadlineTables({ table, index, serial, text, integer, boolean }: Columns) {
  return {
    /** A row for each due time of each deadline: the past ones, which outlive their port, and the next. */
    deadlineResults: table(
      'deadline_results',
      {
        seq: serial(),
        portId: text().notNull(),
        /** Tells the port from a later one with the same id. */
        portSeq: integer().notNull(),
        /** The deadline as it stood at the due time. */
        name: text().notNull(),
        direction: text().$type<Direction>().notNull(),
        mask: text().notNull(),
        atLeast: integer().notNull(),
        /** The due time before. Files count from just after it. */
        opensAt: integer().notNull(),
        warnAt: integer().notNull(),
        dueAt: integer().notNull(),
        /** The due time after. Until then a missed one can still become late. */
        closesAt: integer().notNull(),
        state: text().$type<DeadlineState>().notNull(),
        /** Why it is at risk. */
        risk: text().$type<DeadlineRisk>(),
        /** It has been at risk, and has alerted for that. */
        isWarned: boolean().notNull(),
        /** The files that count, up to `atLeast`. */
        files: integer().notNull(),
        /** When the last file that it needed came or went. */
        lastFileAt: integer(),
        /** The last row of the transaction log that was counted. */
        countedThrough: integer().notNull(),
        /** When time alone next changes it. Null once the result is final. */
        checkAt: integer(),
      },
      (row) => [
        index('deadline_results_by_port').on(row.portSeq, row.dueAt, row.seq, row.state),
        index('deadline_results_by_time').on(row.dueAt, row.seq),
        index('deadline_results_open').on(row.portId).where(sql`check_at is not null`),
        index('deadline_results_to_check').on(row.checkAt).where(sql`check_at is not null`),
        index('deadline_results_open_by_state').on(row.state, row.dueAt, row.portId).where(sql`check_at is not null`),
      ],
    ),
  };
}
