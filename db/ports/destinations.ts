import { asc, eq } from 'drizzle-orm';
import { bulkInsert } from '../store/bulk';
import { type Db, param, prepared, type Tx } from '../store/connection';

const insert = bulkInsert('destinations', ['portId', 'destinationId']);
const deleteOfPort = prepared(({ q, t }) => q.delete(t.destinations).where(eq(t.destinations.portId, param('portId'))));

export async function storeDestinations(tx: Tx, portId: string, destinationIds: string[]): Promise<void> {
  await deleteOfPort(tx).execute({ portId });
  await insert(
    tx,
    destinationIds.map((destinationId) => ({ portId, destinationId })),
  );
}

const selectForwarders = prepared(({ q, t: { destinations } }) =>
  q
    .select({ id: destinations.portId })
    .from(destinations)
    .where(eq(destinations.destinationId, param('portId')))
    .orderBy(asc(destinations.portId)),
);

/** The ports that route or forward files to this one. */
export async function forwardersOf(db: Db, portId: string): Promise<string[]> {
  return (await selectForwarders(db).execute({ portId })).map(({ id }) => id);
}
