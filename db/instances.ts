import { and, asc, eq, isNotNull, sql } from 'drizzle-orm';
import { releasePort } from './ports/ownership';
import type { Row } from './schema/tables';
import { type Db, param, prepared, type Tx } from './store/connection';

export type Instance = Row<'instances'>;

const selectLive = prepared(({ q, t }) =>
  q.select().from(t.instances).where(isNotNull(t.instances.runId)).orderBy(asc(t.instances.name)),
);

const updateBeat = prepared(({ q, t: { instances } }) =>
  q
    .update(instances)
    .set({ beat: sql`${instances.beat} + 1`, lastContactAt: param('now') })
    .where(eq(instances.runId, param('runId')))
    .returning({ beat: instances.beat }),
);

/** By name. */
export function liveInstances(db: Db): Promise<Instance[]> {
  return selectLive(db).execute();
}

export async function liveInstanceNames(db: Db): Promise<string[]> {
  return (await liveInstances(db)).map(({ name }) => name);
}

/** Ends a run that stopped or died. Its ports come free, and its later writes to them are refused. */
export async function retireRun(tx: Tx, runId: string): Promise<void> {
  const { instances, portStates } = tx.t;
  await tx.q.update(instances).set({ runId: null }).where(eq(instances.runId, runId));
  const owned = await tx.q
    .select()
    .from(portStates)
    .where(and(isNotNull(portStates.ownerRunId), eq(portStates.ownerRunId, runId)));
  for (const state of owned) await releasePort(tx, state);
  tx.touch('instances');
}

/** The caller holds its name's lock, so an earlier run of that name is dead. On SQLite, every earlier run is. */
export async function joinAs(tx: Tx, runId: string, version: string): Promise<void> {
  for (const earlier of await liveInstances(tx)) {
    if (earlier.runId && (tx.dialect === 'sqlite' || earlier.name === tx.instance)) await retireRun(tx, earlier.runId);
  }
  const run = { runId, version, beat: 0, startedAt: tx.now, lastContactAt: tx.now };
  await tx.q
    .insert(tx.t.instances)
    .values({ name: tx.instance, ...run })
    .onConflictDoUpdate({ target: tx.t.instances.name, set: run });
  tx.touch('instances');
}

/** False if the others have taken this run for dead. */
export async function recordBeat(tx: Tx, runId: string): Promise<boolean> {
  return (await updateBeat(tx).execute({ runId, now: tx.now })).length > 0;
}
