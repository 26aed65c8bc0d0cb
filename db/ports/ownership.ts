import { and, eq, inArray, sql } from 'drizzle-orm';
import { appendLog } from '../records/append';
import type { Row } from '../schema/tables';
import { type Db, param, prepared, type Tx } from '../store/connection';
import { updateState } from './state';

const selectOwner = prepared(({ q, t }) =>
  q
    .select({ ownerRunId: t.portStates.ownerRunId })
    .from(t.portStates)
    .where(eq(t.portStates.portId, param('portId'))),
);

const reopenRuns = prepared(({ q, t: { runs } }) =>
  q
    .update(runs)
    .set({ state: 'waiting' })
    .where(and(eq(runs.portId, param('portId')), sql`${runs.state} <> 'done'`)),
);

export async function isOwner(db: Db, portId: string, runId: string): Promise<boolean> {
  const [state] = await selectOwner(db).execute({ portId });
  return state?.ownerRunId === runId;
}

/** Frees a port. Files still in flight may have reached the partner, and a manual run that was cut short runs again. */
export async function releasePort(
  tx: Tx,
  { portId, inFlight }: Pick<Row<'portStates'>, 'portId' | 'inFlight'>,
): Promise<void> {
  const { files } = tx.t;
  if (inFlight.length > 0) {
    await tx.q.update(files).set({ mayHaveLanded: true }).where(inArray(files.seq, inFlight));
    await appendLog(tx, portId, { code: 'files-interrupted', count: inFlight.length });
  }
  await reopenRuns(tx).execute({ portId });
  await updateState(tx, portId, { ownerRunId: null, running: null, inFlight: [] });
  tx.touch('ports', portId);
}
