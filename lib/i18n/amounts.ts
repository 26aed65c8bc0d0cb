const timeUnits = [
  ['days', 86_400],
  ['hours', 3600],
  ['minutes', 60],
  ['seconds', 1],
] as const;

const byteUnits = ['B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB'];

type TimeUnit = (typeof timeUnits)[number][0];

/** In its two largest units: "1 h 30 min". */
export function durationText(seconds: number, inWords: (unit: TimeUnit, count: number) => string): string {
  const whole = Math.max(0, Math.round(seconds));
  const parts = timeUnits.map(([unit, size], index) => ({
    unit,
    count: Math.floor((whole % (timeUnits[index - 1]?.[1] ?? Number.POSITIVE_INFINITY)) / size),
  }));
  const first = parts.findIndex(({ count }) => count > 0);
  if (first < 0) return inWords('seconds', 0);
  return parts
    .slice(first, first + 2)
    .filter(({ count }) => count > 0)
    .map(({ unit, count }) => inWords(unit, count))
    .join(' ');
}

/** In its largest unit: "1.5 GiB". */
export function bytesText(count: number, inDigits = (amount: number) => String(Number(amount.toFixed(1)))): string {
  const power = Math.max(0, Math.floor(Math.log2(count) / 10));
  return `${inDigits(count / 1024 ** power)} ${byteUnits[power]}`;
}
