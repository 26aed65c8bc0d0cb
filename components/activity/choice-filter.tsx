import type { ReactNode } from 'react';
import { Select } from '@/components/ui/select';

type ChoiceFilterProps<Choice> = {
  label: string;
  /** The option that filters nothing. */
  anyLabel: string;
  choices: readonly Choice[];
  nameOf(choice: Choice): string;
  value: Choice | undefined;
  onChange(value: string): void;
};

export function ChoiceFilter<Choice extends string>(props: ChoiceFilterProps<Choice>): ReactNode {
  const { label, anyLabel, choices, nameOf, value, onChange } = props;
  return (
    <Select
      aria-label={label}
      className="max-sm:flex-1"
      value={value ?? ''}
      onChange={(event) => onChange(event.target.value)}
    >
      <option value="">{anyLabel}</option>
      {choices.map((choice) => (
        <option key={choice} value={choice}>
          {nameOf(choice)}
        </option>
      ))}
    </Select>
  );
}
