import { isDeepStrictEqual } from 'node:util';
import type { Deadline, UnmetDeadline } from '@/lib/model/deadline';
import { liveInstanceNames } from '../instances';
import { requirePort } from '../ports/load';
import { updateState } from '../ports/state';
import { appendLog, raiseAlert } from '../records/append';
import type { Tx } from '../store/connection';
import { firstResult } from './plan';
import { deleteResult, type NewResult, openResults, storeResult } from './results';
import { isLatest, type PortReview, type Reviewed, reviewPorts, reviewResult } from './review';

export const isChanged = ({ before, after }: Reviewed): boolean => !isDeepStrictEqual(before, after);

async function announce(tx: Tx, { after, alerts }: Reviewed): Promise<void> {
  const { portId, name, direction, dueAt, mask, atLeast, risk, lastFileAt } = after;
  for (const state of alerts) {
    await appendLog(tx, portId, { code: `deadline-${state}`, name, dueAt });
    const facts = { name, direction, dueAt, mask, atLeast };
    if (state === 'late')
      await raiseAlert(tx, portId, { event: 'deadline.late', ...facts, metAt: lastFileAt ?? tx.now });
    else if (state === 'missed') await raiseAlert(tx, portId, { event: 'deadline.missed', ...facts });
    else await raiseAlert(tx, portId, { event: 'deadline.at-risk', ...facts, risk: risk ?? 'time' });
  }
}

function unmetOf(results: NewResult[]): UnmetDeadline[] | null {
  const open = results.filter(({ checkAt }) => checkAt !== null);
  if (open.length === 0) return null;
  return open
    .filter(({ state }) => state !== 'met')
    .sort((a, b) => a.dueAt - b.dueAt || a.name.localeCompare(b.name))
    .map(({ name, direction, state, warnAt, dueAt }) => ({ name, direction, state, warnAt, dueAt }));
}

/** A result, its alerts and its log lines are one commit, which makes each alert come once. */
async function storeReview(tx: Tx, { port, results }: PortReview): Promise<void> {
  for (const result of results.filter(isChanged)) {
    const { before, after } = result;
    await storeResult(tx, after);
    await announce(tx, result);
    const shown = (['seq', 'state', 'risk', 'files'] as const).some((key) => before?.[key] !== after[key]);
    if (shown) tx.touch('ports', port.id);
  }
  const unmetDeadlines = unmetOf(results.map(({ after }) => after));
  if (isDeepStrictEqual(unmetDeadlines, port.state.unmetDeadlines)) return;
  await updateState(tx, port.id, { unmetDeadlines });
  tx.touch('ports', port.id);
}

export async function recordDeadlines(tx: Tx, portIds: string[]): Promise<void> {
  for (const review of await reviewPorts(tx, portIds, tx.now)) await storeReview(tx, review);
}

/**
 * Gives the port these deadlines, each planned and counted anew. Call `recordDeadlines` before its options change, so
 * that a time which has passed is judged by the deadline as it was.
 */
export async function replanDeadlines(tx: Tx, portId: string, deadlines: Deadline[]): Promise<void> {
  const port = await requirePort(tx, portId);
  const open = (await openResults(tx, [portId])).get(portId) ?? [];
  const moment = { liveInstances: await liveInstanceNames(tx), now: tx.now };
  const results: Reviewed[] = [];
  const nextDueAt = new Map<string, number>();
  for (const deadline of deadlines) {
    const first = await firstResult(tx, port, deadline, tx.now);
    if (!first) continue;
    nextDueAt.set(first.name, first.dueAt);
    const isWarned = open.some(({ name, dueAt, isWarned }) => isWarned && name === first.name && dueAt === first.dueAt);
    for (const { after, alerts } of await reviewResult(tx, port, { ...first, isWarned }, moment))
      results.push({ after, alerts });
  }
  for (const before of open) {
    // A miss stays open until its deadline is next due, which the change may have moved.
    const checkAt = nextDueAt.get(before.name) ?? null;
    if (isLatest(before)) await deleteResult(tx, before);
    else results.push({ before, after: { ...before, closesAt: checkAt ?? tx.now, checkAt }, alerts: [] });
  }
  await storeReview(tx, { port, results });
  tx.touch('ports', portId);
}
