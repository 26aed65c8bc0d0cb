'use client';

import type { ReactNode } from 'react';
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

export function PeriodFilter({ value, onChange }: { value: Days; onChange(days: Days): void }): ReactNode {
  const t = useTranslations('common');
  return (
    <div className="flex w-full items-center gap-1.5 text-muted sm:w-72">
      <Input
        type="date"
        aria-label={t('fromDate')}
        value={value.from ?? ''}
        max={value.until}
        onChange={(event) => onChange({ from: event.target.value })}
      />
      –
      <Input
        type="date"
        aria-label={t('untilDate')}
        value={value.until ?? ''}
        min={value.from}
        onChange={(event) => onChange({ until: event.target.value })}
      />
    </div>
  );
}
