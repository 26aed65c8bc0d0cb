'use client';

import { type ReactNode, useEffect, useRef } from 'react';
import { useTranslations } from 'use-intl';
import { Input } from './input';

/** Days as a date box gives them, `2027-03-01`, in the viewer's zone. Both ends are included. */
type Days = { from?: string; until?: string };

/** While its year is being typed, a box holds dates such as `0020-12-26`. */
const isWholeDay = (day = ''): boolean => /^[1-8]\d{3}-\d\d-\d\d$/.test(day);

function instantOf(day: string | undefined, time: string): string | undefined {
  return isWholeDay(day) ? (new Date(`${day}T${time}`).toJSON() ?? undefined) : undefined;
}

/** The `from` and `until` that an operation takes. They are right only in the browser, which has the viewer's zone. */
export function periodOf({ from, until }: Days): Days {
  return { from: instantOf(from, '00:00'), until: instantOf(until, '23:59:59.999') };
}

type DayInputProps = { label: string; value: string | undefined; onChange(day: string): void };

/**
 * The box keeps its own value, since setting it would undo what is half typed. When empty it shows its label, since
 * the browser's own pattern is in the browser's language.
 */
function DayInput({ label, value = '', onChange }: DayInputProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (input.current && input.current !== document.activeElement) input.current.value = value;
  }, [value]);

  return (
    <div className="group relative min-w-0 flex-1">
      <Input
        ref={input}
        type="date"
        aria-label={label}
        max="8999-12-31"
        onChange={({ target }) => (target.value === '' || isWholeDay(target.value)) && onChange(target.value)}
        onBlur={({ target }) => {
          if (target.value !== '' && !isWholeDay(target.value)) target.value = value;
        }}
      />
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
      <DayInput label={t('fromDate')} value={value.from} onChange={(from) => onChange({ from })} />
      –
      <DayInput label={t('untilDate')} value={value.until} onChange={(until) => onChange({ until })} />
    </div>
  );
}
