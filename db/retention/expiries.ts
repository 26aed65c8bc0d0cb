import { and, asc, eq, gt, inArray, isNotNull, isNull, lt, type SQL, sql } from 'drizzle-orm';
import type { SQLiteColumn, SQLiteTable } from 'drizzle-orm/sqlite-core';
import type { Retention } from '@/lib/model/settings';
import { ownerOf } from '../files/remove';
import type { PayloadDisk } from '../payloads/disk';
import { releasePayloads } from '../payloads/rows';
import { deleteFiles } from '../queue/amend';
import { countRows, spanOf, unindexed } from '../scan';
import type { Tables } from '../schema/tables';
import { type Db, fixedLimit, type Tx } from '../store/connection';
import { cutoffFor, type Timeline } from './skipped-time';

export const dayMs = 86_400_000;

/** Something that expires, in a table whose rows are in the order in which they began. */
export type Expiry = {
  name: string;
  table: SQLiteTable & { seq: SQLiteColumn };
  begunAt: SQLiteColumn;
  /** Nothing that began at this time or later has expired. */
  cutoff: number;
  isExpired: SQL | undefined;
  remove(tx: Tx, disk: PayloadDisk, rows: SQL): Promise<void>;
};

/** Delivered, or received and taken away, so that ours is not the one copy. An unrouted file still has to go on. */
export function isDoneBefore({ files }: Tables, cutoff: number): SQL {
  return sql`(${files.status} = 'success' or (${files.status} = 'received' and ${files.isCollected} and not ${files.isUnrouted}))
    and coalesce(${files.deliveredAt}, ${files.createdAt}) < ${cutoff}`;
}

function hasNoFile({ as2Messages, files }: Tables): SQL {
  return sql`not exists (select 1 from ${files} kept where kept.seq = ${as2Messages}.file_seq)`;
}

/** A port's last total before the cutoff stays, since the later ones count on from it. */
function isTotalReplacedBefore({ transferTotals }: Tables, cutoff: number): SQL {
  return sql`(select later.at from ${transferTotals} as later
    where later.port_id = transfer_totals.port_id and later.through_seq > transfer_totals.through_seq
    order by later.through_seq limit 1) < ${cutoff}`;
}

export async function removeContents(tx: Tx, disk: PayloadDisk, rows: SQL): Promise<void> {
  const { files } = tx.t;
  const expired = await tx.q.select({ portId: files.portId, payloadSeq: files.payloadSeq }).from(files).where(rows);
  await tx.q.update(files).set({ payloadSeq: null }).where(rows);
  const payloadSeqs = expired.flatMap(({ payloadSeq }) => payloadSeq ?? []);
  await releasePayloads(tx, disk, payloadSeqs);
  for (const { portId } of expired) tx.touch('files', portId);
}

async function removeFiles(tx: Tx, disk: PayloadDisk, rows: SQL): Promise<void> {
  const { files } = tx.t;
  const expired = await tx.q.select({ portId: files.portId, seq: files.seq }).from(files).where(rows);
  for (const id of new Set(expired.map(({ portId }) => portId))) {
    const seqs = expired.filter(({ portId }) => portId === id).map(({ seq }) => seq);
    await deleteFiles(tx, disk, await ownerOf(tx, id), seqs);
  }
}

export function expiriesOf({ t }: Db, { contentDays, recordDays }: Retention, timeline: Timeline): Expiry[] {
  const contentCutoff = cutoffFor(timeline, contentDays * dayMs);
  const cutoff = cutoffFor(timeline, recordDays * dayMs);
  // A file's record stays at least as long as its contents.
  const fileCutoff = Math.min(contentCutoff, cutoff);
  // The dashboard looks back a week.
  const hoursCutoff = cutoffFor(timeline, 8 * dayMs);
  const files = { table: t.files, begunAt: t.files.createdAt };

  function records(
    name: string,
    table: Expiry['table'],
    begunAt: SQLiteColumn,
    isExpired: SQL | undefined = lt(begunAt, cutoff),
  ): Expiry {
    async function remove(tx: Tx, _: PayloadDisk, rows: SQL): Promise<void> {
      await tx.q.delete(table).where(rows);
      tx.touch('logs');
    }
    return { name, table, begunAt, cutoff, isExpired, remove };
  }

  return [
    { name: 'files', ...files, cutoff: fileCutoff, isExpired: isDoneBefore(t, fileCutoff), remove: removeFiles },
    {
      name: 'contents',
      ...files,
      cutoff: contentCutoff,
      isExpired: and(isNotNull(t.files.payloadSeq), isDoneBefore(t, contentCutoff)),
      remove: removeContents,
    },
    records('transactions', t.transactionLog, t.transactionLog.at),
    records('application', t.applicationLog, t.applicationLog.at),
    records('audit', t.auditLog, t.auditLog.at),
    records('cycles', t.cycles, t.cycles.startedAt, lt(t.cycles.endedAt, cutoff)),
    records('periods', t.backoffPeriods, t.backoffPeriods.startedAt, lt(t.backoffPeriods.endedAt, cutoff)),
    records('incidents', t.incidents, t.incidents.openedAt, lt(t.incidents.endedAt, cutoff)),
    records(
      'deadlines',
      t.deadlineResults,
      t.deadlineResults.opensAt,
      and(isNull(t.deadlineResults.checkAt), lt(t.deadlineResults.dueAt, cutoff)),
    ),
    records('holds', t.holdPeriods, t.holdPeriods.startsAt, lt(t.holdPeriods.endsAt, cutoff)),
    records('totals', t.transferTotals, t.transferTotals.at, isTotalReplacedBefore(t, cutoff)),
    records('deleted ports', t.deletedPorts, t.deletedPorts.deletedAt),
    // A receipt is proof for as long as its file's record stays.
    records('as2', t.as2Messages, t.as2Messages.createdAt, and(lt(t.as2Messages.createdAt, cutoff), hasNoFile(t))),
    { ...records('port hours', t.portHours, t.portHours.hour, lt(t.portHours.hour, hoursCutoff)), cutoff: hoursCutoff },
    records('runs', t.runs, t.runs.requestedAt, and(eq(t.runs.state, 'done'), lt(t.runs.requestedAt, cutoff))),
  ];
}

type Candidate = { seq: number; begunAt: number; isExpired: boolean };

const sliceRows = 250;

/** The next rows, expired or not, so that a slice costs the same however few have expired. */
export function candidatesAfter(
  { q }: Db,
  { table, begunAt, isExpired }: Expiry,
  afterSeq: number,
): Promise<Candidate[]> {
  return q
    .select({ seq: table.seq, begunAt, isExpired: sql`${isExpired}`.mapWith(Boolean) })
    .from(table)
    .where(gt(table.seq, afterSeq))
    .orderBy(asc(table.seq))
    .limit(fixedLimit(sliceRows)) as Promise<Candidate[]>;
}

/** Checks each row again, since it may have changed after it was read. */
export function removeExpired(tx: Tx, disk: PayloadDisk, expiry: Expiry, seqs: number[]): Promise<void> {
  return expiry.remove(tx, disk, and(inArray(expiry.table.seq, seqs), expiry.isExpired) as SQL);
}

export async function countExpired(db: Db, { table, begunAt, cutoff, isExpired }: Expiry): Promise<number> {
  return countRows(db, table, {
    keys: [],
    span: await spanOf(db, table, begunAt, { until: cutoff }),
    tried: [isExpired && unindexed(isExpired)],
  });
}
