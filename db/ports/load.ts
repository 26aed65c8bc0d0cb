import { and, asc, eq, gt, isNotNull, sql } from 'drizzle-orm';
import type { Standing } from '@/lib/backoff/standing';
import { definitionOf, type Endpoint } from '@/lib/model/port-types';
import { Problem } from '@/lib/model/problem';
import type { Row } from '../schema/tables';
import { type Db, inList, param, prepared } from '../store/connection';
import type { Vault } from '../store/vault';

/** All that is stored of a port. */
export type StoredPort = Row<'ports'> & {
  state: Row<'portStates'>;
  /** Of live instances only, by name. One that is missing is healthy. */
  standings: Map<string, Standing>;
  /** The oldest manual run that is not done. */
  nextRun: Pick<Row<'runs'>, 'seq' | 'instance'> | null;
  /** The oldest of those that sends. It need not wait for a receive. */
  nextSendRun: Pick<Row<'runs'>, 'seq'> | null;
};

const selectPorts = prepared((db) => {
  const { ports, portStates } = db.t;
  return db.q
    .select({ port: ports, state: portStates })
    .from(ports)
    .innerJoin(portStates, eq(portStates.portId, ports.id))
    .where(inList(db, ports.id, param('ids'), 'text'));
});

const selectStandings = prepared((db) => {
  const { standings, instances } = db.t;
  return db.q
    .select({ portId: standings.portId, instance: standings.instance, standing: standings.standing })
    .from(standings)
    .innerJoin(instances, eq(instances.name, standings.instance))
    .where(and(inList(db, standings.portId, param('ids'), 'text'), isNotNull(instances.runId)))
    .orderBy(asc(standings.instance));
});

const selectOpenRuns = prepared((db) => {
  const { runs } = db.t;
  return db.q
    .select({ portId: runs.portId, seq: runs.seq, instance: runs.instance, kind: runs.kind })
    .from(runs)
    .where(and(inList(db, runs.portId, param('ids'), 'text'), sql`${runs.state} <> 'done'`));
});

/** In the order of the ids, without those that name no port. */
export async function loadPorts(db: Db, portIds: string[]): Promise<StoredPort[]> {
  const values = { ids: JSON.stringify(portIds) };
  const ports = new Map<string, StoredPort>();
  for (const { port, state } of await selectPorts(db).execute(values)) {
    ports.set(port.id, Object.assign(port, { state, standings: new Map(), nextRun: null, nextSendRun: null }));
  }
  for (const { portId, instance, standing } of await selectStandings(db).execute(values))
    ports.get(portId)?.standings.set(instance, standing);
  for (const run of await selectOpenRuns(db).execute(values)) {
    const port = ports.get(run.portId);
    if (port && run.seq < (port.nextRun?.seq ?? Infinity)) port.nextRun = run;
    if (port && run.kind === 'send' && run.seq < (port.nextSendRun?.seq ?? Infinity)) port.nextSendRun = run;
  }
  return portIds.flatMap((id) => ports.get(id) ?? []);
}

export async function loadPort(db: Db, portId: string): Promise<StoredPort | undefined> {
  return (await loadPorts(db, [portId]))[0];
}

export const portNotFound = (id: string): Problem => new Problem('not-found', 'port-not-found', { id });

export async function requirePort(db: Db, portId: string): Promise<StoredPort> {
  const port = await loadPort(db, portId);
  if (!port) throw portNotFound(portId);
  return port;
}

/** Every port, oldest first, a slice at a time. */
export async function* allPorts(db: Db): AsyncIterable<StoredPort[]> {
  const { ports } = db.t;
  for (let after = 0; ; ) {
    const slice = await db.q
      .select({ id: ports.id, seq: ports.seq })
      .from(ports)
      .where(gt(ports.seq, after))
      .orderBy(asc(ports.seq))
      .limit(250);
    const last = slice.at(-1);
    if (!last) return;
    after = last.seq;
    yield await loadPorts(
      db,
      slice.map(({ id }) => id),
    );
  }
}

export function endpointOf(
  vault: Vault,
  { type, sealedSettings }: Pick<Row<'ports'>, 'type' | 'sealedSettings'>,
): Endpoint {
  const settings = vault.open<Record<string, unknown>>(sealedSettings);
  // A setting that is newer than the port's last save has its default.
  for (const [name, schema] of Object.entries(definitionOf(type).fields.shape))
    if (!(name in settings)) settings[name] = schema.parse(undefined);
  return { type, settings } as Endpoint;
}

export async function allPortIds({ q, t }: Db): Promise<string[]> {
  return (await q.select({ id: t.ports.id }).from(t.ports)).map(({ id }) => id);
}
