import { and, inArray, isNotNull, lte, type SQL } from 'drizzle-orm';
import { seqsWhere } from '../files/filter';
import type { PayloadDisk } from '../payloads/disk';
import type { StoredPort } from '../ports/load';
import { slicesOf, unindexed } from '../scan';
import type { Db, Tx } from '../store/connection';
import type { Store } from '../store/store';
import { dayMs, isDoneBefore, removeContents } from './expiries';
import { graceMs } from './grace';
import { cutoffFor, type Timeline } from './skipped-time';

// A port's own, shorter period for contents. Records follow the global one.

const sliceFiles = 250;

function isExpired({ t }: Db, cutoff: number): SQL {
  return unindexed(and(isNotNull(t.files.payloadSeq), isDoneBefore(t, cutoff)) as SQL);
}

function removeAmong(tx: Tx, disk: PayloadDisk, seqs: number[], cutoff: number): Promise<void> {
  return removeContents(tx, disk, and(inArray(tx.t.files.seq, seqs), isExpired(tx, cutoff)) as SQL);
}

/** For files that have just been delivered, routed or downloaded. At 0 days their contents go in the same commit. */
export async function dropIfNotKept(
  tx: Tx,
  disk: PayloadDisk,
  port: Pick<StoredPort, 'options'> | undefined,
  seqs: number[],
): Promise<void> {
  if (port?.options.automation.contentDays === 0 && seqs.length > 0)
    await removeAmong(tx, disk, seqs, Number.MAX_SAFE_INTEGER);
}

/** Like the global period, one that was lowered waits a day before it reaches back to earlier files. */
export async function expirePortContents(store: Store, timeline: Timeline, signal: AbortSignal): Promise<void> {
  const { read, disk } = store;
  const { files, queueRules } = read.t;
  const periods = await read.q
    .select()
    .from(queueRules)
    .where(and(isNotNull(queueRules.contentDays), lte(queueRules.loweredAt, cutoffFor(timeline, graceMs))));
  for (const { portId, contentDays } of periods) {
    const cutoff = cutoffFor(timeline, (contentDays as number) * dayMs);
    for await (const slice of slicesOf(read, files, {
      keys: [[files.portId, portId]],
      tried: [isExpired(read, cutoff)],
    })) {
      while (!signal.aborted) {
        const seqs = await seqsWhere(read, slice as SQL, sliceFiles);
        if (seqs.length > 0) await store.write((tx) => removeAmong(tx, disk, seqs, cutoff));
        if (seqs.length < sliceFiles) break;
      }
      if (signal.aborted) return;
    }
  }
}
