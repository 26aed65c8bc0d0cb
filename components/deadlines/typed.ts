/** One time of day, on some days of the week. Sunday is 0. */
export type Weekly = { time: string; days: number[] };

export const weekdays = [1, 2, 3, 4, 5, 6, 0];

/** Null for a pattern that says more than that. */
export function weeklyOf(cron: string): Weekly | null {
  const [, minute, hour, list] = /^(\d\d?) (\d\d?) \* \* (\*|[0-7](?:-[0-7])?(?:,[0-7](?:-[0-7])?)*)$/.exec(cron) ?? [];
  if (!minute || !hour || !list) return null;
  const ranges = (list === '*' ? '0-6' : list).split(',').map((range) => range.split('-').map(Number));
  const isListed = (day: number): boolean => ranges.some(([first = 0, last = first]) => first <= day && day <= last);
  return {
    time: `${hour.padStart(2, '0')}:${minute.padStart(2, '0')}`,
    days: weekdays.filter((day) => isListed(day) || (day === 0 && isListed(7))),
  };
}

/** Empty while the time or the days are missing. */
export function cronOf({ time, days }: Weekly): string {
  if (!time || days.length === 0) return '';
  const [hour, minute] = time.split(':').map(Number);
  const list =
    days.length === 7
      ? '*'
      : days
          .toSorted()
          .join()
          .replace(/^1,2,3,4,5$/, '1-5');
  return `${minute} ${hour} * * ${list}`;
}

/** Dates that were typed or pasted, year first. What is no date stays as it is, so that it is refused. */
export function datesOf(text: string): string[] {
  return text
    .normalize('NFKC')
    .split(/[\s,;、]+/)
    .filter(Boolean)
    .map((date) =>
      date.replace(
        /^(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?$/,
        (_, year, month, day) => `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`,
      ),
    );
}
