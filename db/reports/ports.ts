import { and, asc, eq, gt, gte, lte, type SQL, sql } from 'drizzle-orm';
import type { SQLiteColumn } from 'drizzle-orm/sqlite-core';
import type { Period } from '../scan';
import type { Row } from '../schema/tables';
import { type Db, fixedLimit, inList, type Tx } from '../store/connection';
import { portIdContains } from '../text-match';

/** A port that exists, or did. */
export type ReportPort = Pick<Row<'ports'>, 'id' | 'seq' | 'partner' | 'partnerKey' | 'createdAt'> & {
  deletedAt: number | null;
};

type Columns = Record<keyof Omit<ReportPort, 'deletedAt'>, SQLiteColumn>;

/** The sample ports are no partner's history. */
export async function rememberDeletedPort({ q, t, now }: Tx, port: Row<'ports'>): Promise<void> {
  const { id: portId, seq: portSeq, partner, partnerKey, createdAt } = port;
  if (!port.isSample)
    await q.insert(t.deletedPorts).values({ portId, portSeq, partner, partnerKey, createdAt, deletedAt: now });
}

/** The ports and the deleted ports, with their columns under the same names. */
function bothTables({ t: { ports, deletedPorts: gone } }: Db) {
  const columnsOf = ({ partner, partnerKey, createdAt }: typeof ports | typeof gone) => ({
    partner,
    partnerKey,
    createdAt,
  });
  return [
    { table: ports, columns: { ...columnsOf(ports), id: ports.id, seq: ports.seq }, deletedAt: null },
    { table: gone, columns: { ...columnsOf(gone), id: gone.portId, seq: gone.portSeq }, deletedAt: gone.deletedAt },
  ];
}

/** Those that exist come first. */
async function portsWhere(db: Db, condition: (columns: Columns) => SQL): Promise<ReportPort[]> {
  const found: ReportPort[][] = [];
  for (const { table, columns, deletedAt } of bothTables(db)) {
    const rows = await db.q
      .select({ ...columns, deletedAt: deletedAt ?? sql<null>`null` })
      .from(table)
      .where(condition(columns));
    found.push(rows as ReportPort[]);
  }
  return found.flat();
}

export function portsOfPartners(db: Db, partnerKeys: string[]): Promise<ReportPort[]> {
  return portsWhere(db, ({ partnerKey }) => inList(db, partnerKey, JSON.stringify(partnerKeys), 'text'));
}

export function portsWithIds(db: Db, portIds: string[]): Promise<ReportPort[]> {
  return portsWhere(db, ({ id }) => inList(db, id, JSON.stringify(portIds), 'text'));
}

export function portsWithSeqs(db: Db, portSeqs: number[]): Promise<ReportPort[]> {
  return portsWhere(db, ({ seq }) => inList(db, seq, JSON.stringify(portSeqs), 'integer'));
}

/** The ids among these that more than one port has had. */
export async function reusedIds(db: Db, portIds: string[]): Promise<Set<string>> {
  const { deletedPorts: gone } = db.t;
  const deleted = await db.q
    .selectDistinct({ id: gone.portId })
    .from(gone)
    .where(inList(db, gone.portId, JSON.stringify(portIds), 'text'));
  const seen = new Set<string>();
  const reused = new Set<string>();
  for (const { id } of await portsWithIds(
    db,
    deleted.map(({ id }) => id),
  ))
    (seen.has(id) ? reused : seen).add(id);
  return reused;
}

/** The database's order, which is not that of JavaScript's strings. */
const byBytes = (a: string, b: string): number => Buffer.compare(Buffer.from(a), Buffer.from(b));

type NameRequest = Required<Period> & { after: string; search: string; limit: number };

/** In order: the partners' keys, or the ids of one partner's ports. Only of ports that existed in the period. */
export async function namesAfter(db: Db, ofPartner: string | null, request: NameRequest): Promise<string[]> {
  const { from, until, after, search, limit } = request;
  const names = new Set<string>();
  for (const { table, columns, deletedAt } of bothTables(db)) {
    const name = ofPartner === null ? columns.partnerKey : columns.id;
    const rows = await db.q
      .selectDistinct({ name })
      .from(table)
      .where(
        and(
          gt(name, after),
          ofPartner === null ? undefined : eq(columns.partnerKey, ofPartner),
          portIdContains(db, name, search),
          lte(columns.createdAt, until),
          deletedAt ? gte(deletedAt, from) : undefined,
        ),
      )
      .orderBy(asc(name))
      .limit(fixedLimit(limit));
    for (const row of rows) names.add(row.name);
  }
  return [...names].sort(byBytes).slice(0, limit);
}
