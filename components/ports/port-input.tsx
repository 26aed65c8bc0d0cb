'use client';

import { type ComponentProps, type ReactNode, useId, useState } from 'react';
import { useRead } from '@/components/data/use-read';
import { Input } from '@/components/ui/input';
import type { PortView } from '@/lib/model/contract/port-view';
import { limits } from '@/lib/model/limits';

type PortInputProps = Omit<ComponentProps<typeof Input>, 'value' | 'onChange'> & {
  value: string;
  onChange(id: string): void;
  /** Which ports to suggest. */
  suits?(port: PortView): boolean;
};

/** A port's id, with suggestions as it is typed: there may be too many ports for a list. */
export function PortInput({ value, onChange, suits = () => true, ...props }: PortInputProps): ReactNode {
  const listId = useId();
  const [isUsed, setIsUsed] = useState(false);
  const { data } = useRead('listPorts', { search: value, limit: 20 }, { enabled: isUsed, keepPrevious: true });
  return (
    <>
      <Input
        list={listId}
        autoComplete="off"
        maxLength={limits.portIdLength}
        value={value}
        onChange={(event) => onChange(event.target.value)}
        onFocus={() => setIsUsed(true)}
        {...props}
      />
      <datalist id={listId}>
        {data?.items.filter(suits).map(({ id, description }) => (
          <option key={id} value={id} label={description || undefined} />
        ))}
      </datalist>
    </>
  );
}
