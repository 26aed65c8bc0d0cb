import { and, eq, inArray, sql } from 'drizzle-orm';
import type { Direction } from '@/lib/model/port';
import { endOvertaken } from '../queue/outcomes';
import { appendLog } from '../records/append';
import type { Row } from '../schema/tables';
import { type Db, param, prepared, type Tx } from '../store/connection';
import { updateState } from './state';

type Owned = Pick<Row<'portStates'>, 'portId' | 'inFlight' | 'running'>;

const selectOwner = prepared(({ q, t }) =>
  q
    .select({ ownerRunId: t.portStates.ownerRunId })
    .from(t.portStates)
    .where(eq(t.portStates.portId, param('portId'))),
);

export async function isOwner(db: Db, portId: string, runId: string): Promise<boolean> {
  const [state] = await selectOwner(db).execute({ portId });
  return state?.ownerRunId === runId;
}

const selectRevision = prepared(({ q, t: { ports } }) =>
  q
    .select({ revision: ports.revision })
    .from(ports)
    .where(eq(ports.id, param('id'))),
);

export async function isSavedSince(db: Db, { id, revision }: Pick<Row<'ports'>, 'id' | 'revision'>): Promise<boolean> {
  return (await selectRevision(db).execute({ id }))[0]?.revision !== revision;
}

/** Files that a run left in flight may have reached the partner. */
async function settleInterrupted(tx: Tx, { portId, inFlight }: Owned): Promise<void> {
  if (inFlight.length === 0) return;
  const { files } = tx.t;
  const interrupted = await tx.q
    .update(files)
    .set({ mayHaveLanded: true })
    .where(inArray(files.seq, inFlight))
    .returning({ seq: files.seq, name: files.name });
  await appendLog(tx, portId, { code: 'files-interrupted', count: inFlight.length });
  for (const file of interrupted) await endOvertaken(tx, portId, file);
  await updateState(tx, portId, { inFlight: [] });
}

/** Ends one of a port's runs. The port comes free unless the other direction still runs. */
export async function releaseDirection(tx: Tx, state: Owned, direction: Direction): Promise<void> {
  const { portId, running } = state;
  if (direction === 'send' || running !== 'both') await settleInterrupted(tx, state);
  const other = direction === 'send' ? 'receive' : 'send';
  await updateState(tx, portId, running === 'both' ? { running: other } : { ownerRunId: null, running: null });
  tx.touch('ports', portId);
}

/** Frees a port whose instance has gone. A manual run that was cut short runs again. */
export async function releasePort(tx: Tx, state: Owned): Promise<void> {
  const { runs } = tx.t;
  await tx.q
    .update(runs)
    .set({ state: 'waiting' })
    .where(and(eq(runs.portId, state.portId), sql`${runs.state} <> 'done'`));
  await releaseDirection(tx, { ...state, running: 'send' }, 'send');
}
