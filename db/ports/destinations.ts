import { and, asc, eq, or } from 'drizzle-orm';
import type { Row } from '../schema/tables';
import { bulkInsert } from '../store/bulk';
import { type Db, fixedLimit, param, prepared, type Tx } from '../store/connection';
import { portIdContains } from '../text-match';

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

/** `search` is looked for in the ids of both ports. */
export function findLinks(
  db: Db,
  { sourceId, search }: { sourceId?: string; search?: string },
  limit: number,
): Promise<Row<'destinations'>[]> {
  const { portId, destinationId } = db.t.destinations;
  const hasText = or(portIdContains(db, portId, search), portIdContains(db, destinationId, search));
  return db.q
    .select()
    .from(db.t.destinations)
    .where(and(sourceId ? eq(portId, sourceId) : undefined, hasText))
    .orderBy(asc(portId), asc(destinationId))
    .limit(fixedLimit(limit));
}
