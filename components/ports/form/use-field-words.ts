import { useTranslations } from 'use-intl';
import { useScheduleWords } from '@/components/automation/use-schedule-words';
import { useDeadlineWords } from '@/components/deadlines/use-deadline-words';
import { useRouteWords } from '@/components/routes/use-route-words';
import { useWords } from '@/components/ui/use-words';
import { deadlinesSchema } from '@/lib/model/deadline';
import type { Route } from '@/lib/model/port';
import type { PortType } from '@/lib/model/port-types';
import { mask } from '@/lib/model/port-types/hidden-parts';
import { scheduleSchema } from '@/lib/model/schedule';

type FieldWords = {
  label(path: string): string;
  hint(path: string, type?: PortType): string | undefined;
  option(path: string, value: string): string;
  /** A field's value, for comparing one version of a port with another. */
  value(path: string, value: unknown): string;
  /** The same, for a value that is known to have changed, though it may be hidden. */
  newValue(path: string, value: unknown): string;
};

/** The words for a port's fields, by dotted path. A path that has none is shown as it is. */
export function useFieldWords(): FieldWords {
  const fields = useTranslations('portFields');
  const t = useTranslations('ports.form');
  const scheduleWords = useScheduleWords();
  const deadlineWords = useDeadlineWords();
  const routeWords = useRouteWords();
  const { duration } = useWords();

  function find(path: string, part: string): string | undefined {
    const name = path
      .replace(/\.type$/, '')
      .split('.')
      .at(-1);
    const key = `${name}.${part}` as Parameters<typeof fields>[0];
    return fields.has(key) ? fields(key) : undefined;
  }

  const option = (path: string, value: string): string => find(path, `options.${value}`) ?? value;

  const words: FieldWords = {
    label(path) {
      if (path.startsWith('deadlines.')) return words.label('deadlines');
      const name = /^settings\.headers\.(.+)/.exec(path)?.[1];
      return name ? t('header', { name }) : (find(path, 'label') ?? path);
    },
    newValue: (path, value) => (value === mask ? t('newSecret') : words.value(path, value)),
    hint: (path, type) => find(path, `${type}Hint`) ?? find(path, 'hint'),
    option,
    value(path, value) {
      if (value === undefined || value === null || value === '') return t('notSet');
      if (typeof value === 'boolean') return t(value ? 'on' : 'off');
      if (typeof value === 'number' && path.endsWith('Seconds')) return duration(value);
      if (typeof value !== 'object') return option(path, String(value));
      const deadlines = path === 'deadlines' ? deadlinesSchema.safeParse(value).data : undefined;
      if (deadlines?.length) return deadlines.map((each) => `${each.name}: ${deadlineWords(each)}`).join(' ');
      if (path === 'automation.routes')
        return (
          (value as Route[]).map((route) => `${routeWords(route)} → ${route.to.join(', ')}`).join('; ') || t('notSet')
        );
      const schedule = scheduleSchema.safeParse(value);
      if (schedule.success) return scheduleWords(schedule.data);
      return (Array.isArray(value) ? value : Object.keys(value)).join(', ') || t('notSet');
    },
  };
  return words;
}
