import { sql } from 'drizzle-orm';
import type { Agent } from '@/lib/model/actor';
import type { Cause } from '@/lib/model/cause';
import type { FileStatus } from '@/lib/model/contract/files';
import type { Direction } from '@/lib/model/port';
import type { Columns } from './columns';

export type SourceState = 'taken' | 'removing' | 'skipped' | 'failing' | 'error';

/** Most files go sooner than this, so an index of the others is small and costs a delivery nothing. */
export const lateDeliveryMs = 3_600_000;
export const isDeliveredLate = sql.raw(`delivered_at > created_at + ${lateDeliveryMs}`);

export function fileTables({
  table,
  index,
  uniqueIndex,
  primaryKey,
  serial,
  text,
  integer,
  boolean,
  bytes,
  json,
}: Columns) {
  return {
    files: table(
      'files',
      {
        seq: serial(),
        id: text().notNull().unique(),
        portId: text().notNull(),
        direction: text().$type<Direction>().notNull(),
        status: text().$type<FileStatus>().notNull(),
        name: text().notNull(),
        /** `searchKeyOf(name)`. */
        nameKey: text().notNull(),
        size: integer().notNull(),
        sha256: text().notNull(),
        /** Null when the contents have expired, or never came. */
        payloadSeq: integer(),
        createdAt: integer().notNull(),
        /** Its time under Scheduled Send; otherwise 0. */
        dueAt: integer().notNull(),
        /** After a failed try, it waits until this. */
        retryAt: integer(),
        /** Automated tries that failed, whoever was to blame. */
        failedTries: integer().notNull().default(0),
        /** Those of them in which the partner refused this very file. */
        refusals: integer().notNull().default(0),
        /** The size of the largest file that has gone since this one last failed, or -1. */
        largestSentSince: integer().notNull().default(-1),
        /** When it was first found waiting for a taken name or behind another file. 0 once that has been announced. */
        blockedSince: integer(),
        /** Failed tries that it was to blame for. */
        attempts: integer().notNull().default(0),
        isSuspect: boolean().notNull().default(false),
        /** A try was cut off at a moment when the partner may have had it, so it is a possible duplicate. */
        mayHaveLanded: boolean().notNull().default(false),
        /** A received file was forwarded or downloaded, so ours is no longer the only copy. */
        isCollected: boolean().notNull().default(false),
        deliveredAt: integer(),
        idempotencyKey: text(),
        originKind: text().$type<'forward' | 'resend'>(),
        originId: text(),
        queuedBy: json<Agent>().notNull(),
        sentBy: json<Agent>(),
        cause: json<Cause>(),
        location: text(),
        reply: text(),
        /** What the partner gave no way to check at its delivery. */
        unchecked: json<('name' | 'size' | 'encoding')[]>(),
        /** The subfolder of the source that it came from. */
        folder: text(),
        /** The name that it came with, where a template made `name`. */
        originalName: text(),
        /** It was received, and fitted none of its port's routes. */
        isUnrouted: boolean().notNull().default(false),
        /** An operator let other files pass it, which under strict order nothing else does. */
        isSetAside: boolean().notNull().default(false),
      },
      (file) => [
        index('files_by_port').on(file.portId, file.seq),
        index('files_by_port_status').on(file.portId, file.status, file.seq),
        index('files_by_status').on(file.status, file.seq),
        index('files_by_name').on(file.nameKey, file.seq),
        index('files_by_time').on(file.createdAt),
        index('files_delivered_late').on(file.deliveredAt).where(isDeliveredLate),
        index('files_unsent_by_name').on(file.portId, file.name, file.seq).where(sql`status = 'unsent'`),
        index('files_in_error_by_name').on(file.portId, file.name, file.seq).where(sql`status = 'error'`),
        index('files_in_the_way')
          .on(file.portId, file.seq)
          .where(sql`status = 'error' and direction = 'send' and not is_set_aside`),
        index('files_failed').on(file.portId, file.largestSentSince).where(sql`status = 'unsent' and failed_tries > 0`),
        index('files_blocked').on(file.blockedSince).where(sql`status = 'unsent' and blocked_since > 0`),
        index('files_uncollected')
          .on(file.portId, file.status)
          .where(sql`status = 'received' and not is_collected and payload_seq is not null`),
        index('files_unrouted').on(file.portId, file.seq).where(sql`is_unrouted`),
        index('files_by_origin').on(file.originId).where(sql`origin_id is not null`),
        uniqueIndex('files_by_idempotency_key')
          .on(file.portId, file.idempotencyKey)
          .where(sql`idempotency_key is not null`),
      ],
    ),
    /** Contents: small ones in the row, large ones in a file. A forward or a resend shares its origin's. */
    payloads: table(
      'payloads',
      { seq: serial(), holders: integer().notNull(), diskName: text(), bytes: bytes() },
      (payload) => [index('payloads_on_disk').on(payload.diskName).where(sql`disk_name is not null`)],
    ),
    /** The last version seen of each name at a port's source, so that each version is taken once. */
    sourceFiles: table(
      'source_files',
      {
        portId: text().notNull(),
        name: text().notNull(),
        version: text(),
        state: text().$type<SourceState>().notNull(),
        sha256: text(),
        /** Until this time another write could have kept the version, so the bytes are compared once more after it. */
        unsureUntil: integer(),
        attempts: integer().notNull(),
        retryAt: integer(),
        /** The file that stands for it while it is in Error. */
        errorFileSeq: integer(),
      },
      (source) => [primaryKey({ columns: [source.portId, source.name] })],
    ),
  };
}
