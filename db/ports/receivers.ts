import { and, eq, or, sql } from 'drizzle-orm';
import type { Row } from '../schema/tables';
import type { Db } from '../store/connection';
import { contains } from '../text-match';

/** The ports of one type that pass on what they receive, or take it from its source. `near` narrows the search. */
export function forwardingOrDeletingPorts(
  db: Db,
  type: Row<'ports'>['type'],
  near?: { host: string; pathPart: string },
): Promise<Pick<Row<'ports'>, 'id' | 'type' | 'shown' | 'options'>[]> {
  const { ports, destinations } = db.t;
  const hasDestinations = sql`${ports.id} in (select port_id from ${destinations})`;
  const takesAway = ['delete', 'move'].map((choice) => contains(db, ports.shown, `"afterReceive":"${choice}"`));
  return db.q
    .select({ id: ports.id, type: ports.type, shown: ports.shown, options: ports.options })
    .from(ports)
    .where(
      and(
        eq(ports.type, type),
        near && eq(ports.host, near.host),
        or(hasDestinations, ...takesAway),
        near && contains(db, ports.shown, JSON.stringify(near.pathPart).slice(1, -1)),
      ),
    );
}
