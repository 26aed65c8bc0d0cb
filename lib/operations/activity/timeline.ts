import { requirePort } from '@/db/ports/load';
import { listCycleRows, listPeriodRows } from '@/db/records/list';
import { iso, isoOrNull } from '@/lib/model/iso-time';
import type { Handler } from '../context';
import { cursorAt, positionsOf } from '../paging';

export const listCycles: Handler<'listCycles'> = async ({ store, words }, { portId, limit, cursor }) => {
  await requirePort(store.read, portId);
  const page = await listCycleRows(store.read, portId, { limit, before: positionsOf('cycles', cursor)[0] });
  const items = page.rows.map(({ seq, portId: _, ...cycle }) => ({
    id: seq,
    ...cycle,
    startedAt: iso(cycle.startedAt),
    endedAt: iso(cycle.endedAt),
    cause: cycle.cause && words.cause(cycle.cause),
  }));
  return { items, nextCursor: cursorAt('cycles', page.before) };
};

export const listBackoffPeriods: Handler<'listBackoffPeriods'> = async (
  { store, words },
  { portId, limit, cursor },
) => {
  await requirePort(store.read, portId);
  const page = await listPeriodRows(store.read, portId, { limit, before: positionsOf('periods', cursor)[0] });
  const items = page.rows.map(({ seq, portId: _, ...period }) => ({
    id: seq,
    ...period,
    startedAt: iso(period.startedAt),
    endedAt: isoOrNull(period.endedAt),
    cause: words.cause(period.cause),
  }));
  return { items, nextCursor: cursorAt('periods', page.before) };
};
