'use client';

import { CalendarClock } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTimeZone, useTranslations } from 'use-intl';
import { useNow } from '@/components/data/use-now';
import { useCurrentPort } from '@/components/ports/current-port';
import { PortField } from '@/components/ports/form/port-field';
import { usePortForm } from '@/components/ports/form/use-port-form';
import { DurationInput } from '@/components/ui/amount-input';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { Select } from '@/components/ui/select';
import { Time } from '@/components/ui/time';
import { TimeZoneInput } from '@/components/ui/time-zone-input';
import { runsFrom } from '@/lib/backoff/next-run';
import type { Direction } from '@/lib/model/port';
import { nextRunAfter, type Schedule, scheduleSchema } from '@/lib/model/schedule';
import { useScheduleWords } from './use-schedule-words';

type Draft = { everySeconds: number | null } | { cron: string; timeZone: string };

export const firstSchedule: Schedule = { everySeconds: 300 };

export function ScheduleEditor({ direction }: { direction: Direction }): ReactNode {
  const t = useTranslations('automation.schedule');
  const form = usePortForm();
  const daily = { cron: '0 2 * * *', timeZone: useTimeZone() ?? 'UTC' };
  const path = `automation.${direction}Schedule`;
  const draft = form.valueOf(path) as Draft;
  const set = (next: Draft): void => form.set(path, next);
  const zoneError = form.errorOf(`${path}.timeZone`);
  const error = form.errorOf(`${path}.cron`) ?? (zoneError ? undefined : form.errorOf(path));
  return (
    <>
      <PortField path={path} error={undefined} className="sm:col-start-1">
        <Select
          value={'cron' in draft ? 'cron' : 'interval'}
          onChange={(event) => set(event.target.value === 'cron' ? daily : firstSchedule)}
        >
          <option value="interval">{t('interval')}</option>
          <option value="cron">{t('cron')}</option>
        </Select>
      </PortField>
      {'cron' in draft ? (
        <>
          <Field label={t('expression')} hint={t('expressionHint')} error={error} className="sm:col-start-1">
            <Input
              className="font-mono"
              autoComplete="off"
              value={draft.cron}
              onChange={(event) => set({ ...draft, cron: event.target.value })}
            />
          </Field>
          <Field label={t('timeZone')} error={zoneError}>
            <TimeZoneInput value={draft.timeZone} onChange={(timeZone) => set({ ...draft, timeZone })} />
          </Field>
        </>
      ) : (
        <Field label={t('every')} error={error}>
          <DurationInput value={draft.everySeconds} onChange={(everySeconds) => set({ everySeconds })} />
        </Field>
      )}
      <SchedulePreview draft={draft} direction={direction} isEdited={path in form.edits} />
    </>
  );
}

function SchedulePreview({
  draft,
  direction,
  isEdited,
}: {
  draft: Draft;
  direction: Direction;
  isEdited: boolean;
}): ReactNode {
  const t = useTranslations('automation');
  const inWords = useScheduleWords();
  const now = useNow();
  const { scheduleAnchors, status } = useCurrentPort();
  const { data: schedule } = scheduleSchema.safeParse(draft);
  const { nextRunAt, waitsForLogin } = status[direction];

  /** Saving an edit ends any pause or retry wait, but not a hold. */
  function nextRuns(valid: Schedule): number[] {
    const anchor = isEdited ? now : Date.parse(scheduleAnchors[direction]);
    const firstAt = nextRunAt && !isEdited ? Date.parse(nextRunAt) : nextRunAfter(valid, now, anchor);
    const hold = status.hold && {
      ...status.hold,
      from: Date.parse(status.hold.from),
      until: Date.parse(status.hold.until),
    };
    return runsFrom(firstAt, valid, anchor, hold, 3);
  }

  return (
    <div className="col-span-full flex gap-2.5 rounded-md border bg-canvas px-3 py-2.5">
      <CalendarClock className="mt-0.5 text-muted" />
      {schedule ? (
        <div className="min-w-0 space-y-1">
          <p className="font-medium">{inWords(schedule)}</p>
          <p className="flex flex-wrap gap-x-4 gap-y-0.5 text-muted text-xs">
            {waitsForLogin && !isEdited ? (
              t('card.waitsForLogin', { direction })
            ) : (
              <>
                {t('schedule.nextRuns')}
                {nextRuns(schedule).map((at) => (
                  <Time key={at} at={at} />
                ))}
              </>
            )}
          </p>
        </div>
      ) : (
        <p className="text-muted">{t('schedule.incomplete')}</p>
      )}
    </div>
  );
}
