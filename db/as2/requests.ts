import { asc, eq, notInArray } from 'drizzle-orm';
import { liveInstanceNames } from '../instances';
import type { PayloadDisk, Staged } from '../payloads/disk';
import { insertPayloads, releasePayloads } from '../payloads/rows';
import type { Row } from '../schema/tables';
import type { Db, Tx } from '../store/connection';

export type RequestRow = Row<'as2Requests'>;

export async function insertRequest(
  tx: Tx,
  { address, headers }: Pick<RequestRow, 'address' | 'headers'>,
  body: Staged,
): Promise<void> {
  const [payloadSeq = 0] = await insertPayloads(tx, [body]);
  await tx.q.insert(tx.t.as2Requests).values({ instance: tx.instance, address, headers, size: body.size, payloadSeq });
}

export async function removeRequest(tx: Tx, disk: PayloadDisk, seq: number): Promise<void> {
  const { as2Requests } = tx.t;
  const removed = await tx.q.delete(as2Requests).where(eq(as2Requests.seq, seq)).returning();
  await releasePayloads(
    tx,
    disk,
    removed.map(({ payloadSeq }) => payloadSeq),
  );
}

/** This instance's own requests, and those of instances that have gone. */
export async function requestsFor(db: Db, instance: string): Promise<RequestRow[]> {
  const { as2Requests } = db.t;
  const others = (await liveInstanceNames(db)).filter((name) => name !== instance);
  return db.q.select().from(as2Requests).where(notInArray(as2Requests.instance, others)).orderBy(asc(as2Requests.seq));
}
