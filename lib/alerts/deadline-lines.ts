import type { Words } from '@/lib/i18n/words';
import type { DeadlineEvent } from '@/lib/model/deadline';

export function deadlineLines(alert: DeadlineEvent, { t, time }: Words): string[] {
  const { name, direction, mask, atLeast } = alert;
  const due = t('deadlines.alert.due', { name, direction, mask, count: atLeast, due: time(alert.dueAt) });
  if (alert.event === 'deadline.late') return [due, t('deadlines.alert.late', { time: time(alert.metAt) })];
  const advice = t('deadlines.alert.advice', { direction });
  return alert.event === 'deadline.missed' ? [due, advice] : [due, t(`deadlines.risks.${alert.risk}`), advice];
}
