import { CalendarClock, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { useNow } from '@/components/data/use-now';
import { numberOrText } from '@/components/ports/form/edits';
import { fieldGrid } from '@/components/ports/form/form-section';
import { DurationInput } from '@/components/ui/amount-input';
import { Button } from '@/components/ui/button';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { Select } from '@/components/ui/select';
import { TimeZoneInput } from '@/components/ui/time-zone-input';
import { type Deadline, deadlineSchema } from '@/lib/model/deadline';
import { dueTimesAfter } from '@/lib/model/due-times';
import type { Direction } from '@/lib/model/port';
import { CronFields, DatesInput } from './timing-fields';
import { useDeadlineWords } from './use-deadline-words';

/** A deadline as it is typed, which may not be valid. An empty number has its default. */
export type DeadlineDraft = Omit<Deadline, 'atLeast' | 'warnSeconds'> & {
  atLeast?: number | string;
  warnSeconds?: number;
};

type EditorProps = {
  draft: DeadlineDraft;
  label: string;
  directions: Direction[];
  errorOf(field: keyof DeadlineDraft): string | undefined;
  onChange(change: Partial<DeadlineDraft>): void;
  onRemove(): void;
};

export function DeadlineEditor({ draft, label, directions, errorOf, onChange, onRemove }: EditorProps): ReactNode {
  const t = useTranslations('deadlines.editor');
  const { direction } = draft;
  return (
    <fieldset aria-label={label} className={`${fieldGrid} col-span-full rounded-lg border p-4`}>
      <Field label={t('name')} error={errorOf('name')}>
        <Input autoComplete="off" value={draft.name} onChange={({ target }) => onChange({ name: target.value })} />
      </Field>
      <Field label={t('direction')} error={errorOf('direction')}>
        <Select value={direction} onChange={({ target }) => onChange({ direction: target.value as Direction })}>
          {[...new Set([...directions, direction])].map((option) => (
            <option key={option} value={option}>
              {t(`directions.${option}`)}
            </option>
          ))}
        </Select>
      </Field>
      <Field label={t('mask')} hint={t('maskHint')} error={errorOf('mask')}>
        <Input
          autoComplete="off"
          placeholder="*"
          value={draft.mask}
          onChange={({ target }) => onChange({ mask: target.value })}
        />
      </Field>
      <Field label={t('atLeast')} hint={t('atLeastHint', { direction })} error={errorOf('atLeast')}>
        <Input
          inputMode="numeric"
          autoComplete="off"
          className="max-w-34"
          placeholder="1"
          value={draft.atLeast ?? ''}
          onChange={({ target }) => onChange({ atLeast: numberOrText(target.value) ?? undefined })}
        />
      </Field>
      <CronFields cron={draft.cron} error={errorOf('cron')} onChange={(cron) => onChange({ cron })} />
      <Field label={t('timeZone')} error={errorOf('timeZone')}>
        <TimeZoneInput value={draft.timeZone} onChange={(timeZone) => onChange({ timeZone })} />
      </Field>
      <Field label={t('warn')} error={errorOf('warnSeconds')}>
        <DurationInput
          placeholder={3600}
          value={draft.warnSeconds ?? null}
          onChange={(seconds) => onChange({ warnSeconds: seconds ?? undefined })}
        />
      </Field>
      <Field label={t('skipDates')} hint={t('skipDatesHint')} error={errorOf('skipDates')} className="col-span-full">
        <DatesInput dates={draft.skipDates} onChange={(skipDates) => onChange({ skipDates })} />
      </Field>
      <div className="col-span-full flex flex-wrap items-start gap-2.5 rounded-md border bg-canvas px-3 py-2.5">
        <CalendarClock className="mt-0.5 text-muted" />
        <Preview draft={draft} />
        <Button size="sm" icon={Trash2} onClick={onRemove}>
          {t('remove')}
        </Button>
      </div>
    </fieldset>
  );
}

/** The due times are in the deadline's own zone, as they were agreed with the partner. */
function Preview({ draft }: { draft: DeadlineDraft }): ReactNode {
  const t = useTranslations('deadlines.editor');
  const format = useFormatter();
  const inWords = useDeadlineWords();
  const now = useNow();
  const { data: deadline } = deadlineSchema.safeParse({ ...draft, name: 'unnamed' });
  if (!deadline) return <p className="flex-1 text-muted">{t('incomplete')}</p>;
  const { timeZone } = deadline;
  return (
    <div className="wrap-anywhere min-w-0 flex-1 basis-48 space-y-1">
      <p className="font-medium">{inWords(deadline)}</p>
      <p className="flex flex-wrap gap-x-4 gap-y-0.5 text-muted text-xs">
        {t('nextDue')}
        {dueTimesAfter(deadline, now, 3).map((at) => (
          <time key={at} dateTime={new Date(at).toISOString()} className="tabular-nums">
            {format.dateTime(at, {
              timeZone,
              weekday: 'short',
              month: 'short',
              day: 'numeric',
              hour: '2-digit',
              minute: '2-digit',
              hourCycle: 'h23',
              timeZoneName: 'short',
            })}
          </time>
        ))}
      </p>
    </div>
  );
}
