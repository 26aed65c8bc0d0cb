import { readFact, writeFact } from '../facts';
import type { Db, Tx } from '../store/connection';

/** Times on the clock that nobody saw pass: it jumped over them, or no instance was running. The two look alike. */
type Skip = { from: number; until: number };

/** `skips` are oldest first, and do not overlap. */
export type Timeline = { now: number; skips: Skip[] };

const factKey = 'skipped time';
/** Well over the hour between two looks, so that a restart is no skip. */
const leastSkipMs = 2 * 3_600_000;
const mostSkips = 200;

/** The two oldest become one, which can only make things last longer. */
function withinLimit(skips: Skip[]): Skip[] {
  const [oldest, next, ...rest] = skips;
  return oldest && next && skips.length > mostSkips ? [{ from: oldest.from, until: next.until }, ...rest] : skips;
}

/** Notes what the clock says. `witnessedUntil` is what it should say, by the time that this process has seen pass. */
export async function lookAtClock(tx: Tx, witnessedUntil: number): Promise<Timeline> {
  const { now } = tx;
  const last = (await readFact<Timeline>(tx, factKey)) ?? { now, skips: [] };
  // A clock that is put right again takes back what it skipped.
  const skips = last.skips
    .filter(({ from }) => from < now)
    .map(({ from, until }) => ({ from, until: Math.min(until, now) }));
  const from = Math.max(last.now, witnessedUntil);
  if (now - from >= leastSkipMs) skips.push({ from, until: now });
  const timeline = { now, skips: withinLimit(skips) };
  await writeFact(tx, factKey, timeline);
  return timeline;
}

/** The skips that have been noted so far, as seen from `now`. */
export async function timelineAt(db: Db, now: number): Promise<Timeline> {
  return { now, skips: (await readFact<Timeline>(db, factKey))?.skips ?? [] };
}

/** Whatever bears an earlier time than this is really older than `ageMs`. */
export function cutoffFor({ now, skips }: Timeline, ageMs: number): number {
  return skips.reduceRight(
    (cutoff, { from, until }) => (cutoff < until ? cutoff - (until - from) : cutoff),
    now - ageMs,
  );
}
