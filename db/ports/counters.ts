import { count, eq, type SQL, sql } from 'drizzle-orm';
import type { SQLiteColumn } from 'drizzle-orm/sqlite-core';
import type { FileStatus } from '@/lib/model/contract/files';
import type { Tables } from '../schema/tables';
import { param, params, prepared, type Tx } from '../store/connection';

/** Changes to the number of files in each status, and the tries that were made. */
export type Movement = Partial<Record<FileStatus | 'sent' | 'failed' | 'fetched', number>>;

export const hourMs = 3_600_000;

const statuses = ['unsent', 'success', 'error', 'received'] as const;
const totals = [...statuses, 'sent', 'failed', 'fetched'] as const;
const noMovement = Object.fromEntries(totals.map((name) => [name, 0]));

function increments<Name extends string>(table: Record<Name, SQLiteColumn>, names: readonly Name[]): Record<Name, SQL> {
  return Object.fromEntries(names.map((name) => [name, sql`${table[name]} + ${param(name)}`])) as Record<Name, SQL>;
}

const addToPort = prepared(({ q, t }) =>
  q
    .update(t.portStates)
    .set(increments(t.portStates, statuses))
    .where(eq(t.portStates.portId, param('portId'))),
);

function newPeak({ unsent, unsentPeak }: Tables['hourlyTotals' | 'portHours']): SQL {
  const level = sql`${unsent} + excluded.unsent`;
  return sql`case when ${level} > ${unsentPeak} then ${level} else ${unsentPeak} end`;
}

const addToHour = prepared(({ q, t }) =>
  q
    .insert(t.hourlyTotals)
    .values({ ...params('hour', ...totals), unsentPeak: param('unsent') })
    .onConflictDoUpdate({
      target: t.hourlyTotals.hour,
      set: { ...increments(t.hourlyTotals, totals), unsentPeak: newPeak(t.hourlyTotals) },
    }),
);

const portTotals = ['unsent', 'sent', 'failed', 'fetched'] as const;

const addToPortHour = prepared(({ q, t: { portHours } }) =>
  q
    .insert(portHours)
    .values({ ...params('portId', 'hour', ...portTotals), unsentPeak: param('unsent') })
    .onConflictDoUpdate({
      target: [portHours.portId, portHours.hour],
      set: { ...increments(portHours, portTotals), unsentPeak: newPeak(portHours) },
    }),
);

/** Every change of a file's status comes through here, in the same commit, since counting a million rows is too slow. */
export async function countMovement(tx: Tx, portId: string, movement: Movement): Promise<void> {
  const values = { portId, hour: tx.now - (tx.now % hourMs), ...noMovement, ...movement };
  await addToPort(tx).execute(values);
  await addToHour(tx).execute(values);
  await addToPortHour(tx).execute(values);
  tx.touch('files', portId);
}

const selectCounts = prepared(({ q, t: { files } }) =>
  q
    .select({ status: files.status, count: count() })
    .from(files)
    .where(eq(files.portId, param('portId')))
    .groupBy(files.status),
);

/** Records outlive their port, and a new port of that id lists them. So it counts them too. */
export async function countEarlierRecords(tx: Tx, portId: string): Promise<void> {
  for (const { status, count } of await selectCounts(tx).execute({ portId }))
    await addToPort(tx).execute({ ...noMovement, [status]: count, portId });
}
