import { and, eq, sql } from 'drizzle-orm';
import { oldestUnsentAt } from '../queue/oldest';
import type { LimitEvent } from '../schema/alerts';
import type { Row } from '../schema/tables';
import { type Db, inList, param, prepared, type Tx } from '../store/connection';

export type Breach = Row<'alertBreaches'>;

export type LimitedPort = Pick<Row<'ports'>, 'id' | 'seq' | 'type' | 'createdAt' | 'canReceive' | 'hold' | 'options'> &
  Pick<Row<'portStates'>, 'unsent' | 'lastReceivedAt'> & { oldestUnsentAt: number | null };

const selectLimited = prepared((db) => {
  const { ports, portStates } = db.t;
  return db.q
    .select({
      id: ports.id,
      seq: ports.seq,
      type: ports.type,
      createdAt: ports.createdAt,
      canReceive: ports.canReceive,
      hold: ports.hold,
      options: ports.options,
      unsent: portStates.unsent,
      lastReceivedAt: portStates.lastReceivedAt,
      oldestUnsentAt: oldestUnsentAt(db),
    })
    .from(ports)
    .innerJoin(portStates, eq(portStates.portId, ports.id))
    .where(and(inList(db, ports.id, param('ids'), 'text'), eq(ports.hasAlertLimits, sql`true`)));
});

const selectBreaches = prepared((db) =>
  db.q
    .select()
    .from(db.t.alertBreaches)
    .where(inList(db, db.t.alertBreaches.portId, param('ids'), 'text')),
);

/** Every port that has a limit, or had one when it was last looked at. */
export async function watchedPortIds({ q, t: { ports, alertBreaches } }: Db): Promise<string[]> {
  const limited = await q.select({ id: ports.id }).from(ports).where(sql`${ports.hasAlertLimits}`);
  const breached = await q.selectDistinct({ id: alertBreaches.portId }).from(alertBreaches);
  return [...limited, ...breached].map(({ id }) => id);
}

/** Those of the ports that have a limit. */
export function limitedPorts(db: Db, portIds: string[]): Promise<LimitedPort[]> {
  return selectLimited(db).execute({ ids: JSON.stringify(portIds) });
}

export function breachesOf(db: Db, portIds: string[]): Promise<Breach[]> {
  return selectBreaches(db).execute({ ids: JSON.stringify(portIds) });
}

export async function insertBreach({ q, t }: Tx, breach: Breach): Promise<void> {
  await q.insert(t.alertBreaches).values(breach);
}

export async function deleteBreach({ q, t: { alertBreaches } }: Tx, portId: string, event: LimitEvent): Promise<void> {
  await q.delete(alertBreaches).where(and(eq(alertBreaches.portId, portId), eq(alertBreaches.event, event)));
}
