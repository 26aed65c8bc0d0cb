import { and, eq, gt, lte } from 'drizzle-orm';
import type { AlertEvent } from '@/lib/model/alert';
import type { Db, Tx } from '../store/connection';
import { portsUsing } from './uses';

type Facts = Omit<AlertEvent & { event: 'key.expiring' }, 'event' | 'days'>;

export type Expiring = {
  facts: Facts;
  portIds: string[];
  warnedDays: number | null;
  markWarned(tx: Tx, warnedDays: number): Promise<unknown>;
};

/** The keys, and the certificates that servers now show, which expire in the period. */
export async function findExpiring(db: Db, after: number, until: number): Promise<Expiring[]> {
  const { keys, serverCertificates: seen } = db.t;
  const own = await db.q
    .select()
    .from(keys)
    .where(and(gt(keys.expiresAt, after), lte(keys.expiresAt, until)));
  const users = await portsUsing(
    db,
    own.map(({ id }) => id),
  );
  const shown = await db.q
    .select()
    .from(seen)
    .where(and(eq(seen.isCurrent, true), gt(seen.expiresAt, after), lte(seen.expiresAt, until)));
  return [
    ...own.map(
      ({ id, kind, name, fingerprint, expiresAt, warnedDays }): Expiring => ({
        facts: { kind, name, fingerprint, expiresAt: expiresAt as number },
        portIds: users.get(id) ?? [],
        warnedDays,
        markWarned: ({ q }, days) => q.update(keys).set({ warnedDays: days }).where(eq(keys.id, id)),
      }),
    ),
    ...shown.map(
      ({ portId, host, fingerprint, expiresAt, warnedDays }): Expiring => ({
        facts: { kind: 'tls', name: host, fingerprint, expiresAt },
        portIds: [portId],
        warnedDays,
        markWarned: ({ q }, days) =>
          q
            .update(seen)
            .set({ warnedDays: days })
            .where(and(eq(seen.portId, portId), eq(seen.host, host), eq(seen.fingerprint, fingerprint))),
      }),
    ),
  ];
}
