import { and, eq, lte, sql } from 'drizzle-orm';
import { bulkInsertNumbered } from '../store/bulk';
import { type Db, inList, param, prepared, type Tx } from '../store/connection';
import type { PayloadDisk, Staged } from './disk';

export type Content = { bytes: Buffer } | { path: string; isLocal: boolean };

const insert = bulkInsertNumbered('payloads', ['holders', 'diskName', 'bytes']);

const addHolders = prepared(({ q, t }) =>
  q
    .update(t.payloads)
    .set({ holders: sql`${t.payloads.holders} + ${param('count')}` })
    .where(eq(t.payloads.seq, param('seq'))),
);

const deleteHeldOnlyBy = prepared((db) => {
  const { payloads } = db.t;
  return db.q
    .delete(payloads)
    .where(and(inList(db, payloads.seq, param('seqs'), 'integer'), lte(payloads.holders, param('holders'))))
    .returning({ seq: payloads.seq, diskName: payloads.diskName });
});

/** Answers with the `seq` of each. */
export function insertPayloads(tx: Tx, contents: (Staged & { holders?: number })[]): Promise<number[]> {
  return insert(
    tx,
    contents.map(({ bytes, diskName, holders = 1 }) => ({ holders, bytes, diskName })),
  );
}

/** Adds references to the contents. */
export async function sharePayload(tx: Tx, seq: number, count = 1): Promise<void> {
  await addHolders(tx).execute({ seq, count });
}

/** Drops one reference for each entry, and deletes the contents that have none left. */
export async function releasePayloads(tx: Tx, disk: PayloadDisk, seqs: number[]): Promise<void> {
  const releases = new Map<number, number>();
  for (const seq of seqs) releases.set(seq, (releases.get(seq) ?? 0) + 1);
  // Nearly all have one reference. Deleting those directly avoids an update, which would rewrite their bytes.
  const gone = await deleteHeldOnlyBy(tx).execute({ seqs: JSON.stringify(seqs), holders: 1 });
  for (const { seq } of gone) releases.delete(seq);
  for (const [seq, count] of releases) {
    await addHolders(tx).execute({ seq, count: -count });
    gone.push(...(await deleteHeldOnlyBy(tx).execute({ seqs: JSON.stringify([seq]), holders: 0 })));
  }
  tx.afterCommit(() => {
    for (const payload of gone) void disk.discard(payload);
  });
}

export function contentOf(disk: PayloadDisk, { bytes, diskName }: Pick<Staged, 'bytes' | 'diskName'>): Content | null {
  if (diskName) return { path: disk.pathOf(diskName), isLocal: disk.isLocal };
  return bytes && { bytes };
}

export async function readContent({ q, t }: Db, disk: PayloadDisk, seq: number): Promise<Content | null> {
  const [payload] = await q.select().from(t.payloads).where(eq(t.payloads.seq, seq));
  return payload ? contentOf(disk, payload) : null;
}
