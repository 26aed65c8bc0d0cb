import { lengthOf, overlapOf, type Span } from '@/lib/model/spans';

/** `downtimeMs` is null for a day that records do not cover. */
export type Day = { startsAt: number; downtimeMs: number | null };

/** When a calendar day begins in the viewer's zone, counted from the day of `at`. Not every day has 24 hours. */
export function dayStart(at: number, daysLater = 0): number {
  const date = new Date(at);
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() + daysLater).getTime();
}

/** The last `count` days up to the end of `covered`, oldest first. */
export function daysOf(covered: Span, downtime: Span[], count: number): Day[] {
  return Array.from({ length: count }, (_, index) => {
    const back = index + 1 - count;
    const day = { from: dayStart(covered.until, back), until: dayStart(covered.until, back + 1) };
    const downtimeMs = day.until <= covered.from ? null : lengthOf(downtime.map((span) => overlapOf(day, span)));
    return { startsAt: day.from, downtimeMs };
  });
}
