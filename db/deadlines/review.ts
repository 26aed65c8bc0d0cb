import { type Judgement, judgeDueTime, withTransfers } from '@/lib/backoff/deadline';
import { liveInstanceNames } from '../instances';
import { loadPorts, type StoredPort } from '../ports/load';
import type { Db } from '../store/connection';
import { logPositionAt, transfersAfter, waitingSince } from './files';
import { followingResult } from './plan';
import { type NewResult, openResults } from './results';

/** `before` is missing for a due time that has just become the next. */
export type Reviewed = { before?: NewResult; after: NewResult; alerts: Judgement['alerts'] };
export type PortReview = { port: StoredPort; results: Reviewed[] };
type Moment = { liveInstances: string[]; now: number };

/** After downtime, the rest of a deadline's due times are left to the next review. */
const mostAtOnce = 50;

/** A miss has been followed already. Any other open result is its deadline's latest. */
export const isLatest = ({ state }: NewResult): boolean => state !== 'missed';

async function counted(
  db: Db,
  port: StoredPort,
  result: NewResult,
  now: number,
): Promise<{ result: NewResult; hasMore: boolean }> {
  let after = result.countedThrough;
  if (result.files >= result.atLeast) {
    // With enough files, all that still matters is a delivery that came too late.
    if (result.direction === 'receive' || now < result.dueAt) return { result, hasMore: false };
    after = Math.max(after, await logPositionAt(db, result.dueAt - 1));
  }
  const { transfers, through, hasMore } = await transfersAfter(db, port, result, after);
  return { result: { ...withTransfers(result, transfers), countedThrough: through }, hasMore };
}

async function reviewed(db: Db, port: StoredPort, before: NewResult, moment: Moment): Promise<Reviewed> {
  const { result, hasMore } = await counted(db, port, before, moment.now);
  const hasEnough = result.files >= result.atLeast;
  const isSend = result.direction === 'send';
  if (hasMore && (!hasEnough || (isSend && moment.now >= result.dueAt)))
    return { before, after: { ...result, checkAt: moment.now }, alerts: [] };
  const since = isSend && hasEnough && port.state.unsent > 0 ? await waitingSince(db, port, result) : null;
  const { alerts, ...judgement } = judgeDueTime(result, { ...moment, port, waitingSince: since });
  return { before, after: { ...result, ...judgement }, alerts };
}

/** An open result, and those that follow it if its time has passed. */
export async function reviewResult(db: Db, port: StoredPort, open: NewResult, moment: Moment): Promise<Reviewed[]> {
  const deadline = port.options.deadlines.find(({ name }) => name === open.name);
  const results = [await reviewed(db, port, open, moment)];
  if (!deadline || !isLatest(open)) return results;
  for (let { after } = results[0] as Reviewed; after.checkAt === null || !isLatest(after); ) {
    const next = await followingResult(db, port, deadline, after, moment.now);
    if (!next) break;
    const review = results.length < mostAtOnce ? await reviewed(db, port, next, moment) : { after: next, alerts: [] };
    results.push({ after: review.after, alerts: review.alerts });
    after = review.after;
  }
  return results;
}

/** How the ports' deadlines stand now. It stores nothing, so that a port where nothing has changed costs no write. */
export async function reviewPorts(db: Db, portIds: string[], now: number): Promise<PortReview[]> {
  const open = await openResults(db, portIds);
  if (open.size === 0) return [];
  const moment = { liveInstances: await liveInstanceNames(db), now };
  const reviews: PortReview[] = [];
  for (const port of await loadPorts(db, [...open.keys()])) {
    const results: Reviewed[] = [];
    for (const result of open.get(port.id) ?? []) results.push(...(await reviewResult(db, port, result, moment)));
    reviews.push({ port, results });
  }
  return reviews;
}
