import type { UnmetDeadline } from '@/lib/model/deadline';
import { directions } from '@/lib/model/port';
import { needsPerson } from './causes';
import { retrySeconds } from './ladder';
import { afterHold, dueOnResumingAt, earliest, movesByRuns } from './next-run';
import type { Backoff } from './standing';
import type { PortFacts } from './state';

/** How long after a missed due time the early runs go on. */
const overtimeMs = 3_600_000;

type DeadlineRun = { at: number; instance: string; deadline: UnmetDeadline };

/** The pause on each live instance. Null if one is not paused, since that one runs the port as usual. */
function pausesOf(port: PortFacts, liveInstances: string[]): (Backoff & { instance: string })[] | null {
  const pauses = liveInstances.flatMap((instance) => {
    const backoff = port.standings.get(instance)?.backoff;
    return backoff?.resumeAt ? [{ ...backoff, instance }] : [];
  });
  return pauses.length === liveInstances.length ? pauses : null;
}

/** The next early run that a deadline gives a paused port: `now` at the soonest, or null if it gets none. */
export function nextDeadlineRun(port: PortFacts, liveInstances: string[], now: number): DeadlineRun | null {
  const { unmetDeadlines, progress } = port.state;
  const pauses = unmetDeadlines && pausesOf(port, liveInstances);
  if (!pauses?.[0] || progress.loginRefused || pauses.some(({ cause }) => needsPerson(cause))) return null;
  const workAt = earliest(directions.map((direction) => dueOnResumingAt(port, direction)));
  if (workAt === null) return null;

  // The instances take turns, and share one retry interval.
  const { instance } = pauses.reduce((a, b) => (b.earlyRun.lastAt < a.earlyRun.lastAt ? b : a));
  const { retryIntervalSeconds } = port.options.automation;
  const restedAt = pauses.map(
    ({ earlyRun, cause }) => earlyRun.lastAt + retrySeconds(retryIntervalSeconds, cause.retryAfterSeconds) * 1000,
  );
  const resumeAt = Math.min(...pauses.map((pause) => pause.resumeAt ?? now));
  const runs = (unmetDeadlines ?? [])
    .filter(({ direction }) => movesByRuns(port, direction))
    .map((deadline) => ({
      at: afterHold(port.hold, Math.max(now, workAt, deadline.warnAt, ...restedAt)),
      instance,
      deadline,
    }))
    .filter(({ at, deadline }) => at <= deadline.dueAt + overtimeMs && at < resumeAt);
  return runs.sort((a, b) => a.at - b.at)[0] ?? null;
}
