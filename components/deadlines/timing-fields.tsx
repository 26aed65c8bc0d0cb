import { type ReactNode, useState } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { Checkbox } from '@/components/ui/checkbox';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { Select } from '@/components/ui/select';
import { cronOf, datesOf, type Weekly, weekdays, weeklyOf } from './typed';

export const firstCron = '0 6 * * 1-5';

type CronProps = { cron: string; error?: string; onChange(cron: string): void };

/** A time and days of the week, or a cron pattern for anything else. */
export function CronFields({ cron, error, onChange }: CronProps): ReactNode {
  const t = useTranslations('deadlines.editor');
  // What was entered, since a pattern can hold neither a half-typed time nor the choice to type it whole.
  const [entered, setEntered] = useState<{ cron: string; weekly: Weekly | null }>();
  const weekly = entered?.cron === cron ? entered.weekly : weeklyOf(cron);

  function enter(next: Weekly | string): void {
    const entry = typeof next === 'string' ? { cron: next, weekly: null } : { cron: cronOf(next), weekly: next };
    setEntered(entry);
    onChange(entry.cron);
  }

  return (
    <>
      <Field label={t('repeats')}>
        <Select
          value={weekly ? 'weekly' : 'custom'}
          onChange={({ target }) =>
            enter(target.value === 'custom' ? cron : (weeklyOf(cron) ?? (weeklyOf(firstCron) as Weekly)))
          }
        >
          <option value="weekly">{t('weekly')}</option>
          <option value="custom">{t('custom')}</option>
        </Select>
      </Field>
      {weekly ? (
        <>
          <Field label={t('time')} error={error && !weekly.time ? t('noTime') : undefined}>
            <Input
              type="time"
              className="max-w-34"
              value={weekly.time}
              onChange={({ target }) => enter({ ...weekly, time: target.value })}
            />
          </Field>
          <Days days={weekly.days} onChange={(days) => enter({ ...weekly, days })} />
        </>
      ) : (
        <Field label={t('cron')} hint={t('cronHint')} error={error}>
          <Input className="font-mono" autoComplete="off" value={cron} onChange={({ target }) => enter(target.value)} />
        </Field>
      )}
    </>
  );
}

function Days({ days, onChange }: { days: number[]; onChange(days: number[]): void }): ReactNode {
  const t = useTranslations('deadlines.editor');
  const format = useFormatter();
  // 4 January 1970 was a Sunday.
  const nameOf = (day: number): string =>
    format.dateTime(Date.UTC(1970, 0, 4 + day), { weekday: 'short', timeZone: 'UTC' });
  return (
    <fieldset className="col-span-full">
      <legend className="font-medium">{t('days')}</legend>
      <div className="mt-1.5 flex flex-wrap gap-x-5 gap-y-2">
        {weekdays.map((day) => (
          <Field key={day} inline label={nameOf(day)}>
            <Checkbox
              checked={days.includes(day)}
              onCheckedChange={(isTicked) =>
                onChange(isTicked ? [...days, day] : days.filter((other) => other !== day))
              }
            />
          </Field>
        ))}
      </div>
      {days.length === 0 && (
        <p role="alert" className="mt-1.5 text-danger text-xs">
          {t('noDays')}
        </p>
      )}
    </fieldset>
  );
}

/** Keeps the text as it is typed, for as long as that gives these dates. */
export function DatesInput({ dates, onChange }: { dates: string[]; onChange(dates: string[]): void }): ReactNode {
  const [typed, setTyped] = useState('');
  return (
    <Input
      autoComplete="off"
      value={datesOf(typed).join() === dates.join() ? typed : dates.join(', ')}
      onChange={({ target }) => {
        setTyped(target.value);
        onChange(datesOf(target.value));
      }}
    />
  );
}
