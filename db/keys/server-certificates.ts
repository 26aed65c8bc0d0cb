import { and, eq, lt } from 'drizzle-orm';
import { isSavedSince } from '../ports/ownership';
import type { Row } from '../schema/tables';
import type { Tx } from '../store/connection';

type Shown = Pick<Row<'serverCertificates'>, 'host' | 'fingerprint' | 'expiresAt'>;

/** Earlier ones stay until they expire, so that hosts which take turns with several are warned of each only once. */
export async function noteServerCertificate(
  tx: Tx,
  port: Pick<Row<'ports'>, 'id' | 'revision'>,
  shown: Shown,
): Promise<void> {
  if (await isSavedSince(tx, port)) return;
  const { serverCertificates: seen } = tx.t;
  const ofPort = eq(seen.portId, port.id);
  await tx.q.delete(seen).where(and(ofPort, lt(seen.expiresAt, tx.now)));
  await tx.q
    .update(seen)
    .set({ isCurrent: false })
    .where(and(ofPort, eq(seen.host, shown.host)));
  await tx.q
    .insert(seen)
    .values({ portId: port.id, ...shown, isCurrent: true })
    .onConflictDoUpdate({ target: [seen.portId, seen.host, seen.fingerprint], set: { isCurrent: true } });
  tx.touch('keys');
}

/** After a save, the port may lead to other servers. */
export async function outdateServerCertificates({ q, t }: Tx, portId: string): Promise<void> {
  await q.update(t.serverCertificates).set({ isCurrent: false }).where(eq(t.serverCertificates.portId, portId));
}
