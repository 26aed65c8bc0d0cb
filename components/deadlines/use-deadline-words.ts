import { useTranslations } from 'use-intl';
import { useScheduleWords } from '@/components/automation/use-schedule-words';
import type { Deadline } from '@/lib/model/deadline';

/** "At least 1 file matching *.edi received. At 06:00, Monday through Friday (Europe/Berlin), except on 2 dates." */
export function useDeadlineWords(): (deadline: Deadline) => string {
  const t = useTranslations('deadlines');
  const scheduleWords = useScheduleWords();
  return ({ direction, cron, timeZone, skipDates, mask, atLeast }) =>
    t('sentence', {
      direction,
      count: atLeast,
      mask: mask === '*' ? 'any' : 'some',
      pattern: mask,
      when: scheduleWords({ cron, timeZone }),
      skipped: skipDates.length,
    });
}
