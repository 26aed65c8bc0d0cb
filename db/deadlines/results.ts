import { and, asc, eq, gt, lte, min, sql } from 'drizzle-orm';
import type { Row } from '../schema/tables';
import { type Db, fixedLimit, inList, param, params, prepared, type Tx } from '../store/connection';

export type Result = Row<'deadlineResults'>;
/** One without a `seq` is not stored yet. */
export type NewResult = Omit<Result, 'seq'> & { seq?: number };

/** The condition of the partial indexes. */
export const isOpen = sql`check_at is not null`;

const selectOpen = prepared((db) => {
  const { deadlineResults } = db.t;
  return db.q
    .select()
    .from(deadlineResults)
    .where(and(isOpen, inList(db, deadlineResults.portId, param('ids'), 'text')));
});

/** The results that can still change, by port and then by due time. */
export async function openResults(db: Db, portIds: string[]): Promise<Map<string, Result[]>> {
  const rows = await selectOpen(db).execute({ ids: JSON.stringify(portIds) });
  const byPort = new Map<string, Result[]>();
  for (const row of rows.sort((a, b) => a.dueAt - b.dueAt))
    byPort.set(row.portId, [...(byPort.get(row.portId) ?? []), row]);
  return byPort;
}

export async function portIdsWithDeadlines({ q, t: { deadlineResults } }: Db): Promise<string[]> {
  const rows = await q.selectDistinct({ id: deadlineResults.portId }).from(deadlineResults).where(isOpen);
  return rows.map(({ id }) => id);
}

const selectToCheck = prepared(({ q, t: { deadlineResults } }) =>
  q
    .select({ id: deadlineResults.portId })
    .from(deadlineResults)
    .where(and(isOpen, lte(deadlineResults.checkAt, param('now'))))
    .orderBy(asc(deadlineResults.checkAt))
    .limit(fixedLimit(1000)),
);

/** Some of the ports whose results are out of date by time alone. */
export async function portIdsToCheck(db: Db, now: number): Promise<string[]> {
  return (await selectToCheck(db).execute({ now })).map(({ id }) => id);
}

const selectNextCheck = prepared(({ q, t: { deadlineResults } }) =>
  q
    .select({ at: min(deadlineResults.checkAt) })
    .from(deadlineResults)
    .where(isOpen),
);

export async function nextCheckAt(db: Db): Promise<number | null> {
  return (await selectNextCheck(db).execute())[0]?.at ?? null;
}

const values = params(
  ...(['portId', 'portSeq', 'name', 'direction', 'mask', 'atLeast', 'opensAt', 'warnAt', 'dueAt', 'closesAt'] as const),
  ...(['state', 'risk', 'isWarned', 'files', 'lastFileAt', 'countedThrough', 'checkAt'] as const),
);
const insert = prepared(({ q, t }) => q.insert(t.deadlineResults).values(values));
const update = prepared(({ q, t }) =>
  q
    .update(t.deadlineResults)
    .set(values)
    .where(eq(t.deadlineResults.seq, param('seq'))),
);

export async function storeResult(tx: Tx, result: NewResult): Promise<void> {
  await (result.seq === undefined ? insert : update)(tx).execute(result);
}

export async function deleteResult({ q, t }: Tx, { seq }: Result): Promise<void> {
  await q.delete(t.deadlineResults).where(eq(t.deadlineResults.seq, seq));
}

export async function deleteResultsAfter(
  { q, t: { deadlineResults } }: Tx,
  portSeq: number,
  at: number,
): Promise<void> {
  await q.delete(deadlineResults).where(and(eq(deadlineResults.portSeq, portSeq), gt(deadlineResults.dueAt, at)));
}
