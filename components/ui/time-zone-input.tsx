import { type ReactNode, useId } from 'react';
import { Input } from './input';

export function TimeZoneInput({ value, onChange }: { value: string; onChange(timeZone: string): void }): ReactNode {
  const listId = useId();
  return (
    <>
      <Input list={listId} value={value} onChange={(event) => onChange(event.target.value)} />
      <datalist id={listId}>
        {[...new Set(['UTC', ...Intl.supportedValuesOf('timeZone')])].map((zone) => (
          <option key={zone} value={zone} />
        ))}
      </datalist>
    </>
  );
}
