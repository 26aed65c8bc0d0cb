'use client';

import { ShieldCheck, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { Button, IconButton } from '@/components/ui/button';
import { Input } from '@/components/ui/input';

export function HostKeysInput({ value, onChange }: { value: string[]; onChange(keys: string[]): void }): ReactNode {
  const t = useTranslations('ports.hostKey');
  const [typed, setTyped] = useState('');

  function add(): void {
    if (typed.trim()) onChange([...new Set([...value, typed.trim()])]);
    setTyped('');
  }

  return (
    <>
      {value.map((fingerprint) => (
        <div key={fingerprint} className="flex items-center gap-2 rounded-md border bg-canvas py-0.5 pr-0.5 pl-2.5">
          <ShieldCheck className="text-muted" />
          <code className="min-w-0 flex-1 break-all text-xs">{fingerprint}</code>
          <IconButton
            label={t('remove', { fingerprint })}
            icon={X}
            onClick={() => onChange(value.filter((other) => other !== fingerprint))}
          />
        </div>
      ))}
      <div className="flex gap-2">
        <Input
          autoComplete="off"
          placeholder="SHA256:…"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
          // Whoever pastes a fingerprint and goes straight to Save means it too.
          onBlur={add}
          onKeyDown={(event) => {
            if (event.key !== 'Enter') return;
            event.preventDefault();
            add();
          }}
        />
        <Button onClick={add}>{t('add')}</Button>
      </div>
    </>
  );
}
