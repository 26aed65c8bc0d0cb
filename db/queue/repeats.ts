import { and, eq, isNotNull } from 'drizzle-orm';
import type { Row } from '../schema/tables';
import { param, prepared, type Tx } from '../store/connection';

/** A repeat has the file that first came with its idempotency key. */
export type Recorded = { file: Row<'files'>; isRepeat: boolean };

const selectByKey = prepared(({ q, t: { files } }) =>
  q
    .select()
    .from(files)
    .where(
      and(eq(files.portId, param('portId')), isNotNull(files.idempotencyKey), eq(files.idempotencyKey, param('key'))),
    ),
);

/** Gives `insert` the arrivals whose key is new to the port, and answers for each of them all. */
export async function withoutRepeats<Arrival extends { idempotencyKey?: string }>(
  tx: Tx,
  portId: string,
  arrivals: Arrival[],
  insert: (fresh: Arrival[]) => Promise<Row<'files'>[]>,
): Promise<Recorded[]> {
  // The first file with a key is a stored one, or a position among the fresh arrivals.
  const firstByKey = new Map<string, Row<'files'> | number>();
  const firsts: (Row<'files'> | number)[] = [];
  const fresh: Arrival[] = [];
  for (const arrival of arrivals) {
    const key = arrival.idempotencyKey;
    const earlier = key ? (firstByKey.get(key) ?? (await selectByKey(tx).execute({ portId, key }))[0]) : undefined;
    const first = earlier ?? fresh.push(arrival) - 1;
    if (key) firstByKey.set(key, first);
    firsts.push(first);
  }
  const rows = await insert(fresh);
  return firsts.map((first, index) => {
    if (typeof first !== 'number') return { file: first, isRepeat: true };
    return { file: rows[first] as Row<'files'>, isRepeat: fresh[first] !== arrivals[index] };
  });
}
