import { and, eq } from 'drizzle-orm';
import type { Row } from '../schema/tables';
import { type Db, fixedLimit, param, prepared } from '../store/connection';
import { scopeByIndex } from './by-index';

const selectIds = prepared((db) =>
  db.q.select({ id: db.t.ports.id }).from(db.t.ports).where(scopeByIndex(db, db.t.ports.id)),
);

export async function visiblePortIds(db: Db): Promise<Set<string>> {
  return new Set((await selectIds(db).execute()).map(({ id }) => id));
}

const selectId = prepared(({ q, t }) =>
  q
    .select({ id: t.ports.id })
    .from(t.ports)
    .where(eq(t.ports.id, param('id'))),
);

export async function hasPort(db: Db, id: string): Promise<boolean> {
  return (await selectId(db).execute({ id })).length > 0;
}

/** Whether a port of this id exists or has left records, which a new port of that id would list as its own. */
export async function isPortIdKnown(db: Db, id: string): Promise<boolean> {
  const { files, auditLog, applicationLog, transactionLog } = db.t;
  for (const table of [files, auditLog, applicationLog, transactionLog]) {
    const rows = await db.q.select({ seq: table.seq }).from(table).where(eq(table.portId, id)).limit(fixedLimit(1));
    if (rows.length > 0) return true;
  }
  return hasPort(db, id);
}

export function portsOnHost(
  { q, t: { ports } }: Db,
  { type, host }: Pick<Row<'ports'>, 'type' | 'host'>,
): Promise<Pick<Row<'ports'>, 'id' | 'shown'>[]> {
  return q
    .select({ id: ports.id, shown: ports.shown })
    .from(ports)
    .where(and(eq(ports.type, type), eq(ports.host, host)));
}
