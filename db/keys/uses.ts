import { asc, eq, inArray } from 'drizzle-orm';
import type { KeyUse } from '@/lib/model/key-uses';
import { type Db, param, prepared, type Tx } from '../store/connection';

const deleteUses = prepared(({ q, t: { keyUses } }) =>
  q
    .delete(keyUses)
    .where(eq(keyUses.portId, param('portId')))
    .returning({ keyId: keyUses.keyId }),
);

/** Replaces what is stored for the port. */
export async function storeKeyUses(tx: Tx, portId: string, uses: KeyUse[]): Promise<void> {
  const earlier = await deleteUses(tx).execute({ portId });
  if (uses.length > 0)
    await tx.q.insert(tx.t.keyUses).values(uses.map(({ id, path }) => ({ portId, path, keyId: id })));
  if (earlier.length + uses.length > 0) tx.touch('keys');
}

/** The ids of the ports that name each key, in order. */
export async function portsUsing({ q, t: { keyUses } }: Db, keyIds: string[]): Promise<Map<string, string[]>> {
  const rows = await q
    .selectDistinct({ keyId: keyUses.keyId, portId: keyUses.portId })
    .from(keyUses)
    .where(inArray(keyUses.keyId, keyIds))
    .orderBy(asc(keyUses.portId));
  const ports = new Map(keyIds.map((id): [string, string[]] => [id, []]));
  for (const { keyId, portId } of rows) ports.get(keyId)?.push(portId);
  return ports;
}

export async function setMissingSettings(tx: Tx, portId: string, paths: string[]): Promise<void> {
  const { ports } = tx.t;
  await tx.q
    .update(ports)
    .set({ missingSettings: paths.length > 0 ? paths : null })
    .where(eq(ports.id, portId));
  tx.touch('ports', portId);
}
