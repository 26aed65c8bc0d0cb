import { and, desc, eq, gt, or } from 'drizzle-orm';
import { hourMs } from '../ports/counters';
import { alongIndex } from '../scan';
import type { Row } from '../schema/tables';
import { type Db, fixedLimit, param, params, prepared, type Tx } from '../store/connection';

export type Cycle = Omit<Row<'cycles'>, 'seq' | 'instance' | 'endedAt' | 'cycles'>;

// The last two, since sends and receives can alternate.
const selectLatest = prepared((db) => {
  const { cycles } = db.t;
  const { where, orderBy } = alongIndex(db, [[cycles.portId, param('portId')]], cycles.seq, desc);
  return db.q
    .select()
    .from(cycles)
    .where(where)
    .orderBy(...orderBy)
    .limit(fixedLimit(2));
});

const insert = prepared(({ q, t }) =>
  q
    .insert(t.cycles)
    .values(
      params(
        'portId',
        'instance',
        'direction',
        'by',
        'startedAt',
        'endedAt',
        'result',
        'cycles',
        'succeeded',
        'failed',
        'cause',
      ),
    ),
);

const extend = prepared(({ q, t }) =>
  q
    .update(t.cycles)
    .set(params('endedAt', 'cycles', 'succeeded'))
    .where(eq(t.cycles.seq, param('seq'))),
);

/** The end of the last cycle that moved a file, or found none to fetch. */
export async function lastWorkedAt(db: Db, portId: string): Promise<number | undefined> {
  const { cycles } = db.t;
  const { where, orderBy } = alongIndex(db, [[cycles.portId, portId]], cycles.seq, desc);
  // Not the first that is found: a row of routine successes grows after a later one has begun.
  const latest = await db.q
    .select({ endedAt: cycles.endedAt })
    .from(cycles)
    .where(and(where, or(eq(cycles.result, 'success'), gt(cycles.succeeded, 0))))
    .orderBy(...orderBy)
    .limit(fixedLimit(2));
  return latest.length > 0 ? Math.max(...latest.map(({ endedAt }) => endedAt)) : undefined;
}

const isRoutine = ({ result, by }: Cycle): boolean => result === 'success' && by.kind === 'automation';

/** Routine successes share a row for up to an hour, so that a busy port's timeline stays readable and small. */
export async function appendCycle(tx: Tx, cycle: Cycle): Promise<void> {
  const latest = isRoutine(cycle) ? await selectLatest(tx).execute({ portId: cycle.portId }) : [];
  const last = latest.find((row) => row.direction === cycle.direction || !isRoutine(row));
  if (last && isRoutine(last) && last.instance === tx.instance && tx.now - last.startedAt < hourMs) {
    await extend(tx).execute({
      seq: last.seq,
      endedAt: tx.now,
      cycles: last.cycles + 1,
      succeeded: last.succeeded + cycle.succeeded,
    });
  } else {
    await insert(tx).execute({ ...cycle, instance: tx.instance, endedAt: tx.now, cycles: 1 });
  }
}
