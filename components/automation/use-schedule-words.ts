import cronstrue from 'cronstrue';
import 'cronstrue/locales/zh_CN';
import { useLocale, useTranslations } from 'use-intl';
import { useWords } from '@/components/ui/use-words';
import type { Schedule } from '@/lib/model/schedule';
import type { Locale } from '@/lib/model/settings';

const cronLocales: Record<Locale, string> = { en: 'en', zh: 'zh_CN' };

/** A pattern that runs, but that cronstrue has no words for, is shown as it is. */
function cronInWords(cron: string, locale: Locale): string {
  try {
    // "At 02:00" needs "every day", and "Every 5 minutes" does not.
    const verbose = /^[\d,]+ [\d,]+ /.test(cron);
    const words = cronstrue.toString(cron, { locale: cronLocales[locale], use24HourTimeFormat: true, verbose });
    // Chinese names the day before the time, and has its own comma.
    return locale === 'zh' ? words.replace(/^在\s*([\d:]+), ([^\d\s].*)$/, '$2 $1').replaceAll(', ', '，') : words;
  } catch {
    return cron;
  }
}

export function useScheduleWords(): (schedule: Schedule) => string {
  const t = useTranslations('automation.schedule');
  const locale = useLocale();
  const { duration } = useWords();
  return (schedule) =>
    'everySeconds' in schedule
      ? t('everyInWords', { duration: duration(schedule.everySeconds) })
      : t('cronInWords', { words: cronInWords(schedule.cron, locale), timeZone: schedule.timeZone });
}
