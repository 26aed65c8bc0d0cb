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
    return cronstrue.toString(cron, { locale: cronLocales[locale], use24HourTimeFormat: true, verbose: true });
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
