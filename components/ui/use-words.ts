import { useFormatter, useTranslations } from 'use-intl';

const timeUnits = [
  ['days', 86_400],
  ['hours', 3600],
  ['minutes', 60],
  ['seconds', 1],
] as const;

const byteUnits = ['B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB'];

type Words = {
  /** In its two largest units: "1 h 30 min". */
  duration(seconds: number): string;
  bytes(count: number): string;
  number(count: number): string;
  /** In the viewer's zone, with the year only if it is not this one. */
  time(at: string | number, precision?: 'minutes' | 'seconds'): string;
};

export function useWords(): Words {
  const t = useTranslations('common.duration');
  const format = useFormatter();
  return {
    duration(seconds) {
      const whole = Math.max(0, Math.round(seconds));
      const parts = timeUnits.map(([unit, size], index) => ({
        unit,
        count: Math.floor((whole % (timeUnits[index - 1]?.[1] ?? Number.POSITIVE_INFINITY)) / size),
      }));
      const first = parts.findIndex(({ count }) => count > 0);
      if (first < 0) return t('seconds', { count: 0 });
      return parts
        .slice(first, first + 2)
        .filter(({ count }) => count > 0)
        .map(({ unit, count }) => t(unit, { count }))
        .join(' ');
    },
    bytes(count) {
      const power = Math.max(0, Math.floor(Math.log2(count) / 10));
      return `${format.number(count / 1024 ** power, { maximumFractionDigits: 1 })} ${byteUnits[power]}`;
    },
    number: (count) => format.number(count),
    time(at, precision = 'seconds') {
      const date = new Date(at);
      return format.dateTime(date, {
        year: date.getFullYear() === new Date().getFullYear() ? undefined : 'numeric',
        month: 'short',
        day: 'numeric',
        hour: '2-digit',
        minute: '2-digit',
        second: precision === 'seconds' ? '2-digit' : undefined,
        hourCycle: 'h23',
      });
    },
  };
}
