import { and, eq, isNotNull, or } from 'drizzle-orm';
import type { Row } from '../schema/tables';
import type { Db } from '../store/connection';
import { contains } from '../text-match';

/** The ports of one type and host that forward or delete what they receive. `pathPart` narrows the search. */
export function forwardingOrDeletingPorts(
  db: Db,
  { type, host }: Pick<Row<'ports'>, 'type' | 'host'>,
  pathPart: string,
): Promise<Pick<Row<'ports'>, 'id' | 'type' | 'shown' | 'options'>[]> {
  const { ports } = db.t;
  return db.q
    .select({ id: ports.id, type: ports.type, shown: ports.shown, options: ports.options })
    .from(ports)
    .where(
      and(
        eq(ports.type, type),
        eq(ports.host, host),
        or(isNotNull(ports.forwardTo), contains(db, ports.shown, '"afterReceive":"delete"')),
        contains(db, ports.shown, JSON.stringify(pathPart).slice(1, -1)),
      ),
    );
}
