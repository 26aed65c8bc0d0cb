import { Cron } from 'croner';
import type { Deadline } from './deadline';

// The pattern is matched against the zone's wall clock, which is kept here as if it were UTC.

export type Timing = Pick<Deadline, 'cron' | 'timeZone' | 'skipDates'>;

const hourMs = 3_600_000;
const dayMs = 24 * hourMs;
/** 29 February on one weekday comes every 28 years. */
const longestGapMs = 41 * 366 * dayMs;

const offsetFormats = new Map<string, Intl.DateTimeFormat>();

function offsetAt(timeZone: string, at: number): number {
  const format = offsetFormats.get(timeZone) ?? new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
  offsetFormats.set(timeZone, format);
  const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d+):(\d+)/.exec(format.format(at)) ?? [];
  return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * 60_000;
}

/** A time that the clocks repeat is its first. One that they skip moves on by as much as they do. */
function instantOf(timeZone: string, wall: number): number {
  const before = offsetAt(timeZone, wall - dayMs);
  const fitting = [before, offsetAt(timeZone, wall + dayMs)].find(
    (offset) => offsetAt(timeZone, wall - offset) === offset,
  );
  return wall - (fitting ?? before);
}

function nextOf(pattern: Cron, { timeZone, skipDates }: Timing, after: number): number | null {
  // Just after the clocks have gone forward, a time that they skipped may still lie ahead.
  let wall = after + Math.min(offsetAt(timeZone, after), offsetAt(timeZone, after - 2 * hourMs));
  for (;;) {
    const next = pattern.nextRun(new Date(wall));
    if (!next) return null;
    const day = next.toISOString().slice(0, 10);
    const isSkipped = skipDates.includes(day);
    wall = isSkipped ? Date.parse(day) + dayMs - 1000 : next.getTime();
    if (isSkipped) continue;
    const at = instantOf(timeZone, wall);
    if (at > after) return at;
  }
}

const patternOf = ({ cron }: Timing): Cron => new Cron(cron, { utcOffset: 0 });

/** The first `count` due times after `after`. A pattern that names its years may have fewer. */
export function dueTimesAfter(timing: Timing, after: number, count: number): number[] {
  const pattern = patternOf(timing);
  const times: number[] = [];
  while (times.length < count) {
    const next = nextOf(pattern, timing, times.at(-1) ?? after);
    if (next === null) break;
    times.push(next);
  }
  return times;
}

/** The last due time that is not after `at`, if there was one. */
export function lastDueTime(timing: Timing, at: number): number | null {
  const pattern = patternOf(timing);
  const dueSince = (after: number): number | null => {
    const next = nextOf(pattern, timing, after);
    return next !== null && next <= at ? next : null;
  };
  let last: number | null = null;
  for (let spanMs = dayMs; last === null && spanMs < 2 * longestGapMs; spanMs *= 2) last = dueSince(at - spanMs);
  // None lies between `end` and `at`. Halving keeps this short for a pattern with many due times.
  for (let end = at; last !== null && dueSince(last) !== null; ) {
    const middle: number = Math.floor((last + end) / 2);
    const later = dueSince(middle);
    if (later === null) end = middle;
    else last = later;
  }
  return last;
}
