import { Cron } from 'croner';
import * as z from 'zod';
import { limits } from './limits';
import { fieldProblem } from './problem';

export const secondsSchema = z.int().min(1).max(limits.seconds);

export type Schedule = { everySeconds: number } | { cron: string; timeZone: string };

/**
 * `Intl` takes more than the tz database's names: abbreviations that it guesses at (BST is Bangladesh to it), and in
 * newer versions offsets. These are the database's only names of three letters.
 */
const notAName = /^(?:[^a-z].*|(?!UTC|UCT|GMT|[CEMW]ET|[EMH]ST|PRC|RO[CK])[a-z]{3})$/i;

/** By the name in lower case, of which there are a few hundred. Asking `Intl` is slow. */
const knownNames = new Map<string, string>();

function knownNameOf(timeZone: string): string | null {
  if (notAName.test(timeZone)) return null;
  try {
    const key = timeZone.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
    const name = knownNames.get(key) ?? new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
    knownNames.set(key, name);
    return name;
  } catch {
    return null;
  }
}

export const timeZoneSchema = z
  .string()
  .trim()
  .refine((typed) => knownNameOf(typed) !== null, fieldProblem('time-zone'))
  // Only the letter case is put right: an alias stays the name that its user knows.
  .overwrite((typed) => [knownNameOf(typed)].find((known) => known?.toLowerCase() === typed.toLowerCase()) ?? typed);

function everRuns(cron: string): boolean {
  try {
    // A text with a colon would be read as one date, not as a pattern.
    return !cron.includes(':') && new Cron(cron, { timezone: 'UTC' }).nextRun() !== null;
  } catch {
    return false;
  }
}

export const cronSchema = z
  .string()
  .trim()
  .max(200)
  .overwrite((cron) => cron.replace(/\s+/g, ' '))
  .refine(everRuns, fieldProblem('cron'));

export const scheduleSchema = z
  .strictObject({
    everySeconds: secondsSchema.optional(),
    cron: cronSchema.optional(),
    timeZone: timeZoneSchema.optional(),
  })
  .refine((form) => (form.everySeconds === undefined) !== (form.cron === undefined), fieldProblem('schedule-form'))
  .transform(
    ({ everySeconds, cron = '', timeZone = 'UTC' }): Schedule => (everySeconds ? { everySeconds } : { cron, timeZone }),
  );

/** The first run after `afterMs`. Intervals count from `anchorMs`, the time that the schedule was set. */
export function nextRunAfter(schedule: Schedule, afterMs: number, anchorMs: number): number {
  if ('everySeconds' in schedule) {
    const stepMs = schedule.everySeconds * 1000;
    return anchorMs + (Math.floor((afterMs - anchorMs) / stepMs) + 1) * stepMs;
  }
  const next = new Cron(schedule.cron, { timezone: schedule.timeZone }).nextRun(new Date(afterMs));
  return next?.getTime() ?? afterMs + limits.seconds * 1000;
}
