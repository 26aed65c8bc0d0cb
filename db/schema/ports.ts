import { sql } from 'drizzle-orm';
import type { Standing } from '@/lib/backoff/standing';
import type { AutomationState, Running } from '@/lib/backoff/state';
import type { Agent } from '@/lib/model/actor';
import type { Cause } from '@/lib/model/cause';
import type { RunKind } from '@/lib/model/contract/runs';
import type { UnmetDeadline } from '@/lib/model/deadline';
import type { LeftOut } from '@/lib/model/left-out';
import type { Priority } from '@/lib/model/partner';
import type { Hold, Mounts, PortOptions } from '@/lib/model/port';
import type { PortType } from '@/lib/model/port-types';
import type { Columns } from './columns';

/** What may be shown of a port's settings. */
export type ShownSettings = {
  settings: Record<string, unknown>;
  secretsSet: string[];
  publicKey: string | null;
  /** How often each hidden value has changed, by dotted path. One that never has is not listed. */
  secretChanges?: Record<string, number>;
};

export function portTables({
  table,
  index,
  canIndexLongText,
  primaryKey,
  serial,
  text,
  integer,
  boolean,
  json,
}: Columns) {
  return {
    ports: table(
      'ports',
      {
        seq: serial(),
        id: text().notNull().unique(),
        type: text().$type<PortType>().notNull(),
        /** The id, host, partner, description and folders in lower case. */
        searchText: text().notNull(),
        host: text().notNull(),
        /** Copies of the options. `partnerKey` is `partnerKeyOf(partner)`, and empty for a port without one. */
        partner: text().notNull().default(''),
        partnerKey: text().notNull().default(''),
        priority: text().$type<Priority>().notNull().default('normal'),
        canSend: boolean().notNull(),
        canReceive: boolean().notNull(),
        isSample: boolean().notNull(),
        revision: integer().notNull(),
        createdAt: integer().notNull(),
        /** `as2NamesOf` an AS2 port. */
        as2Names: text(),
        hasAlertLimits: boolean().notNull(),
        /** The dotted paths that an import left blank, or null. The port does not run while it has any. */
        missingSettings: json<string[]>(),
        holdUntil: integer(),
        hold: json<Hold>(),
        options: json<PortOptions>().notNull(),
        shown: json<ShownSettings>().notNull(),
        /** All of the type's settings, encrypted, since a secret can hide in a URL or a header. */
        sealedSettings: text().notNull(),
      },
      (port) => [
        index('ports_by_type').on(port.type, port.seq),
        index('ports_by_partner').on(port.partnerKey, port.seq, port.partner),
        index('ports_by_priority').on(port.priority, port.seq),
        index('ports_by_as2_names').on(port.as2Names).where(sql`as2_names is not null`),
        index('ports_by_hold').on(port.holdUntil).where(sql`hold_until is not null`),
        index('ports_incomplete').on(port.id).where(sql`missing_settings is not null`),
        index('ports_samples').on(port.seq).where(sql`is_sample`),
        index('ports_with_alert_limits').on(port.seq).where(sql`has_alert_limits`),
        // A search reads every port, and this is a fifteenth of the table's size.
        ...(canIndexLongText ? [index('ports_for_search').on(port.seq, port.searchText, port.id)] : []),
      ],
    ),
    /** The narrow, often written part of a port. */
    portStates: table(
      'port_states',
      {
        portId: text().primaryKey(),
        /** Goes up with a save, a manual success or the end of a backoff. A cycle that began in an earlier epoch counts for nothing. */
        epoch: integer().notNull(),
        /** The run id of the instance that is running the port. Each of that instance's writes checks it. */
        ownerRunId: text(),
        running: text().$type<Running>(),
        /** The files that may be on their way. Stored before they start, so that recovery checks only these. */
        inFlight: json<number[]>().notNull(),
        /** No file is due before this. It may be too early, never too late. Null when none waits. */
        sendDueAt: integer(),
        progress: json<AutomationState>().notNull(),
        /** A copy of its open deadline results that are not met, for the scheduler and for lists. Null without deadlines. */
        unmetDeadlines: json<UnmetDeadline[]>(),
        lastReceivedAt: integer(),
        /** Of the last listing. Null when it left nothing out. */
        leftOut: json<LeftOut>(),
        /** As of the last save, or of the first use after it. */
        mounts: json<Mounts>(),
        unsent: integer().notNull().default(0),
        success: integer().notNull().default(0),
        error: integer().notNull().default(0),
        received: integer().notNull().default(0),
      },
      (state) => [index('port_states_by_owner').on(state.ownerRunId).where(sql`owner_run_id is not null`)],
    ),
    /** A row for each instance on which a port is failing or in backoff. A healthy port has none. */
    standings: table(
      'standings',
      {
        portId: text().notNull(),
        instance: text().notNull(),
        /** Copies of the port's and the backoff's own values, so that lists and groups need no join. */
        portSeq: integer().notNull(),
        host: text().notNull(),
        inBackoff: boolean().notNull(),
        causeCode: text().$type<Cause['code']>(),
        /** Shared by the ports in backoff that have one host and one diagnosis. */
        groupId: text(),
        standing: json<Standing>().notNull(),
      },
      (row) => [
        primaryKey({ columns: [row.portId, row.instance] }),
        index('standings_by_state').on(row.inBackoff, row.portSeq, row.instance),
        index('standings_by_group').on(row.inBackoff, row.groupId, row.portSeq, row.instance, row.portId),
      ],
    ),
    /** Manual runs: requests that an instance carries out when the port is free. */
    runs: table(
      'runs',
      {
        seq: serial(),
        portId: text().notNull(),
        kind: text().$type<RunKind>().notNull(),
        state: text().$type<'waiting' | 'running' | 'done'>().notNull(),
        /** Where it was asked for. */
        instance: text().notNull(),
        by: json<Agent>().notNull(),
        /** Null is every Unsent file. */
        fileSeqs: json<number[]>(),
        requestedAt: integer().notNull(),
        succeeded: integer().notNull().default(0),
        failed: integer().notNull().default(0),
        cause: json<Cause>(),
      },
      (run) => [index('runs_open').on(run.portId, run.seq).where(sql`state <> 'done'`)],
    ),
  };
}
