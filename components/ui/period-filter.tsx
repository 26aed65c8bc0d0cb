'use client';

import type { ComponentProps, ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Input } from './input';

/** Days as a date box gives them, `2027-03-01`, in the viewer's zone. Both ends are included. */
type Days = { from?: string; until?: string };

function instantOf(day: string | undefined, time: string): string | undefined {
  return /^[1-8]\d{3}-\d\d-\d\d$/.test(day ?? '') ? (new Date(`${day}T${time}`).toJSON() ?? undefined) : undefined;
}

/** The `from` and `until` that an operation takes. */
export function periodOf({ from, until }: Days): Days {
  return { from: instantOf(from, '00:00'), until: instantOf(until, '23:59:59.999') };
}

/** An empty date box shows its label, since the browser's own pattern is in the browser's language. */
function DayInput({ label, value = '', ...props }: ComponentProps<'input'> & { label: string }): ReactNode {
  return (
    <div className="group relative min-w-0 flex-1">
      <Input type="date" aria-label={label} value={value} {...props} />
      {value === '' && (
        <span
          aria-hidden
          className="pointer-events-none absolute inset-y-1 right-8 left-1 flex items-center bg-surface pl-1.5 group-focus-within:hidden max-sm:text-base"
        >
          {label}
        </span>
      )}
    </div>
  );
}

export function PeriodFilter({ value, onChange }: { value: Days; onChange(days: Days): void }): ReactNode {
  const t = useTranslations('common');
  return (
    <div className="flex w-full items-center gap-1.5 text-muted sm:w-72">
      <DayInput
        label={t('fromDate')}
        value={value.from}
        max={value.until}
        onChange={(event) => onChange({ from: event.target.value })}
      />
      –
      <DayInput
        label={t('untilDate')}
        value={value.until}
        min={value.from}
        onChange={(event) => onChange({ until: event.target.value })}
      />
    </div>
  );
}
