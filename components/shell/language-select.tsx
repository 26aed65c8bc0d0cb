import type { ComponentProps, ReactNode } from 'react';
import { Select } from '@/components/ui/select';
import { languageChoices } from './preferences';

export function LanguageSelect(props: Omit<ComponentProps<typeof Select>, 'children'>): ReactNode {
  return (
    <Select {...props}>
      {languageChoices.map(({ value, label }) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </Select>
  );
}
