import { listResults } from '@/db/deadlines/list';
import type { Result } from '@/db/deadlines/results';
import { requirePort } from '@/db/ports/load';
import type { DeadlineView } from '@/lib/model/contract/deadlines';
import { iso, isoOrNull } from '@/lib/model/iso-time';
import type { Handler } from '../context';
import { cursorAt, positionsOf, withPeriod } from '../paging';

function deadlineView(result: Result): DeadlineView {
  const { portId, name, direction, state, risk, mask, atLeast, files } = result;
  return {
    portId,
    name,
    direction,
    dueAt: iso(result.dueAt),
    state,
    risk,
    countsFrom: iso(result.opensAt),
    mask,
    atLeast,
    files,
    metAt: state === 'met' || state === 'late' ? isoOrNull(result.lastFileAt) : null,
    isOpen: result.checkAt !== null,
  };
}

export const listDeadlines: Handler<'listDeadlines'> = async ({ store }, { portId, cursor, limit, ...filter }) => {
  const portSeq = portId === undefined ? undefined : (await requirePort(store.read, portId)).seq;
  const after = positionsOf('deadlines', cursor);
  const rows = await listResults(store.read, { ...withPeriod(filter), portSeq }, after, limit + 1);
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return {
    items: rows.slice(0, limit).map(deadlineView),
    nextCursor: last ? cursorAt('deadlines', last.dueAt, last.seq) : null,
  };
};
