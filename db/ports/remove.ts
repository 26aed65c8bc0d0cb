import { and, count, eq, inArray, isNotNull, isNull, type SQL, sql } from 'drizzle-orm';
import type { Agent } from '@/lib/model/actor';
import { alertPortOf } from '../alerts/outbox';
import { recordDeadlines, replanDeadlines } from '../deadlines/record';
import { seqsWhere } from '../files/filter';
import { deleteAndAudit } from '../files/remove';
import { clearAllUnrouted } from '../files/unrouted';
import { openIncidentsOf } from '../incidents/find';
import { resolveIncident } from '../incidents/track';
import { storeKeyUses } from '../keys/uses';
import type { PayloadDisk } from '../payloads/disk';
import { removeQueueRules } from '../queue/rules';
import { appendAudit, appendLog } from '../records/append';
import { rememberDeletedPort } from '../reports/ports';
import { type Db, fixedLimit, type Tx } from '../store/connection';
import type { StoredPort } from './load';
import { closePeriod } from './periods';

const sliceFiles = 500;

/** The port's files of which ours may be the only copy. Each condition is that of an index. */
export function onlyCopiesOn({ t: { files } }: Db, portId: string): Record<'undelivered' | 'uncollected', SQL> {
  return {
    undelivered: sql`${files.portId} = ${portId} and status in ('unsent', 'error')`,
    uncollected: sql`${files.portId} = ${portId} and status = 'received' and not is_collected and payload_seq is not null`,
  };
}

export async function countUncollected(db: Db, portId: string): Promise<number> {
  const [row] = await db.q.select({ files: count() }).from(db.t.files).where(onlyCopiesOn(db, portId).uncollected);
  return row?.files ?? 0;
}

/** Else a new port of this id would take an upload for a repeat. True while more may be left. */
async function clearIdempotencyKeys({ q, t: { files } }: Tx, portId: string): Promise<boolean> {
  const withKey = q
    .select({ seq: files.seq })
    .from(files)
    .where(and(eq(files.portId, portId), isNotNull(files.idempotencyKey)))
    .limit(fixedLimit(sliceFiles));
  const cleared = await q
    .update(files)
    .set({ idempotencyKey: null })
    .where(inArray(files.seq, withKey))
    .returning({ seq: files.seq });
  return cleared.length === sliceFiles;
}

/** Whoever was told that the port is in backoff hears that this is over. */
async function closeOutage(tx: Tx, port: StoredPort, by: Agent, filesWaited: number): Promise<void> {
  const { alerts } = tx.t;
  if (await closePeriod(tx, port.id, { reason: 'deleted', by, filesWaited }))
    await appendLog(tx, port.id, { code: 'backoff-ended', reason: 'deleted', by });
  for (const incident of await openIncidentsOf(tx, [port.id]))
    await resolveIncident(tx, incident, 'deleted', { filesWaited });
  await tx.q
    .update(alerts)
    .set({ deletedPort: alertPortOf(port) })
    .where(and(eq(alerts.portId, port.id), isNull(alerts.deletedPort)));
}

/**
 * Deletes a slice of the port's undelivered and uncollected files, and with the last of them the port. Files in flight
 * go last: the run that has them loses its port, and its writes are refused. The other files stay as proof until
 * retention ends, as the logs do. True once the port is gone.
 */
export async function removeSlice(
  tx: Tx,
  disk: PayloadDisk,
  port: StoredPort,
  by: Agent,
  filesWaited: number,
): Promise<boolean> {
  const { t } = tx;
  const limit = sliceFiles + port.state.inFlight.length;
  const seqs: number[] = [];
  for (const condition of Object.values(onlyCopiesOn(tx, port.id)))
    seqs.push(...(await seqsWhere(tx, condition, limit - seqs.length)));
  if (seqs.length === limit) {
    await deleteAndAudit(tx, disk, by, port, seqs);
    return false;
  }
  if (await clearIdempotencyKeys(tx, port.id)) return false;

  await deleteAndAudit(tx, disk, by, { ...port, state: { ...port.state, inFlight: [] } }, seqs);
  if (port.options.deadlines.length > 0) {
    await recordDeadlines(tx, [port.id]);
    await replanDeadlines(tx, port.id, []);
  }
  await closeOutage(tx, port, by, filesWaited);
  for (const table of [
    t.portStates,
    t.standings,
    t.runs,
    t.sourceFiles,
    t.cycles,
    t.backoffPeriods,
    t.serverCertificates,
    t.destinations,
    t.uploadLinks,
  ])
    await tx.q.delete(table).where(eq(table.portId, port.id));
  await rememberDeletedPort(tx, port);
  await removeQueueRules(tx, port.id);
  await clearAllUnrouted(tx, port.id);
  await storeKeyUses(tx, port.id, []);
  await tx.q.delete(t.ports).where(eq(t.ports.id, port.id));
  await appendAudit(tx, by, 'port-deleted', port.id, { count: 0 });
  tx.touch('ports', port.id);
  return true;
}
