'use client';

import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { OutsideField } from './field';
import { Input } from './input';
import { Select } from './select';

type Unit = { size: number; name: string };

/** `value` is null while the box is empty, and NaN while it holds no number. */
type AmountProps = {
  value: number | null;
  onChange(value: number | null): void;
  /** The amount that applies while the box is empty. */
  placeholder?: number;
  disabled?: boolean;
  'aria-label'?: string;
};

function amountOf(text: string, unitSize: number): number | null {
  if (text.trim() === '') return null;
  const amount = Number(text.normalize('NFKC')) * unitSize;
  // 1.1 GiB is meant roughly, but 2.5 of the smallest unit is a mistake, which the server names.
  return unitSize === 1 ? amount : Math.round(amount);
}

function AmountInput({ value, onChange, placeholder, units, ...props }: AmountProps & { units: Unit[] }): ReactNode {
  const t = useTranslations('common');
  const [typed, setTyped] = useState<{ text: string; unitSize: number }>();
  const shown = value ?? placeholder ?? 0;
  const fittingSize = (units.findLast(({ size }) => shown > 0 && shown % size === 0) ?? units[0])?.size ?? 1;
  const isTypedCurrent = typed && Object.is(amountOf(typed.text, typed.unitSize), value);
  const { text, unitSize } = isTypedCurrent
    ? typed
    : { text: value === null ? '' : String(value / fittingSize), unitSize: fittingSize };

  function change(nextText: string, nextSize: number): void {
    setTyped({ text: nextText, unitSize: nextSize });
    onChange(amountOf(nextText, nextSize));
  }

  return (
    <div className="flex max-w-64 gap-2">
      <Input
        inputMode="decimal"
        autoComplete="off"
        value={text}
        placeholder={placeholder === undefined ? undefined : String(Number((placeholder / unitSize).toFixed(3)))}
        onChange={(event) => change(event.target.value, unitSize)}
        {...props}
      />
      {units.length === 1 ? (
        <span className="w-28 shrink-0 self-center text-muted">{units[0]?.name}</span>
      ) : (
        <OutsideField>
          <Select
            aria-label={t('unit')}
            className="w-28 shrink-0"
            disabled={props.disabled}
            value={unitSize}
            onChange={(event) => change(text, Number(event.target.value))}
          >
            {units.map(({ size, name }) => (
              <option key={size} value={size}>
                {name}
              </option>
            ))}
          </Select>
        </OutsideField>
      )}
    </div>
  );
}

/** Its value is in seconds. */
export function DurationInput(props: AmountProps): ReactNode {
  const t = useTranslations('common.units');
  const units = [
    { size: 1, name: t('seconds') },
    { size: 60, name: t('minutes') },
    { size: 3600, name: t('hours') },
    { size: 86_400, name: t('days') },
  ];
  return <AmountInput units={units} {...props} />;
}

/** Its value is in bytes. */
export function SizeInput(props: AmountProps): ReactNode {
  const names = [useTranslations('common.units')('bytes'), 'KiB', 'MiB', 'GiB', 'TiB'];
  return <AmountInput units={names.map((name, power) => ({ size: 1024 ** power, name }))} {...props} />;
}

/** A whole number of one kind of thing. */
export function CountInput({ unit, ...props }: AmountProps & { unit: string }): ReactNode {
  return <AmountInput units={[{ size: 1, name: unit }]} {...props} />;
}
