'use client';

import { clsx } from 'clsx';
import { type ReactNode, useId } from 'react';

type ChoiceCardsProps<Value> = {
  label: string;
  value: Value;
  choices: { value: Value; label: string; hint: string; disabled?: boolean }[];
  onChange(value: Value): void;
  /** Sets the columns. */
  className: string;
};

/** Radio buttons, each with a line that explains it. */
export function ChoiceCards<Value extends string>(props: ChoiceCardsProps<Value>): ReactNode {
  const name = useId();
  return (
    <fieldset className="col-span-full min-w-0">
      <legend className="mb-1.5 font-medium">{props.label}</legend>
      <div className={clsx('grid gap-2', props.className)}>
        {props.choices.map(({ value, label, hint, disabled }) => (
          <label
            key={value}
            className="flex cursor-pointer gap-2 rounded-md border border-line-strong px-2.5 py-2 has-disabled:cursor-default has-checked:border-accent has-checked:bg-accent-soft has-disabled:text-muted"
          >
            <input
              type="radio"
              name={name}
              className="mt-0.5 size-4 shrink-0 accent-accent"
              aria-labelledby={`${name}-${value}`}
              aria-describedby={`${name}-${value}-hint`}
              checked={value === props.value}
              disabled={disabled}
              onChange={() => props.onChange(value)}
            />
            <span className="min-w-0">
              <span id={`${name}-${value}`} className="block font-medium">
                {label}
              </span>
              <span id={`${name}-${value}-hint`} className="block text-muted text-xs">
                {hint}
              </span>
            </span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}
