import { useFormatter, useTranslations } from 'use-intl';
import { bytesText, durationText } from '@/lib/i18n/amounts';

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
    duration: (seconds) => durationText(seconds, (unit, count) => t(unit, { count })),
    bytes: (count) => bytesText(count, (amount) => format.number(amount, { maximumFractionDigits: 1 })),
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
