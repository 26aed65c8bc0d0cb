import { sql } from 'drizzle-orm';
import type { Row } from '../schema/tables';
import { type Db, inList, type Tx } from '../store/connection';

/** A port that exists, or did. */
export type ReportPort = {
  id: string;
  seq: number;
  partner: string;
  partnerKey: string;
  createdAt: number;
  deletedAt: number | null;
};

/** The sample ports are no partner's history. */
export async function rememberDeletedPort({ q, t, now }: Tx, port: Row<'ports'>): Promise<void> {
  const { id: portId, seq: portSeq, partner, partnerKey, createdAt } = port;
  if (!port.isSample)
    await q.insert(t.deletedPorts).values({ portId, portSeq, partner, partnerKey, createdAt, deletedAt: now });
}

export async function portsOfPartners(db: Db, partnerKeys: string[]): Promise<ReportPort[]> {
  const { ports, deletedPorts: deleted } = db.t;
  const keys = JSON.stringify(partnerKeys);
  const { id, seq, partner, partnerKey, createdAt } = ports;
  const live = await db.q
    .select({ id, seq, partner, partnerKey, createdAt, deletedAt: sql<null>`null` })
    .from(ports)
    .where(inList(db, partnerKey, keys, 'text'));
  const gone = await db.q
    .select()
    .from(deleted)
    .where(inList(db, deleted.partnerKey, keys, 'text'));
  return [...live, ...gone.map(({ portId, portSeq, ...port }) => ({ ...port, id: portId, seq: portSeq }))];
}
