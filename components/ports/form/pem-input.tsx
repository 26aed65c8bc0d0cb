'use client';

import { FileUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { FileButton } from '@/components/ui/file-button';
import { Textarea } from '@/components/ui/input';

type PemInputProps = { value: string; placeholder?: string; onChange(text: string): void; children?: ReactNode };

/** A key or a certificate, pasted or read from a file. Its children are further buttons. */
export function PemInput({ value, placeholder, onChange, children }: PemInputProps): ReactNode {
  const t = useTranslations('ports.secret');
  return (
    <>
      <Textarea
        className="font-mono placeholder:font-sans sm:text-xs sm:placeholder:text-sm"
        autoComplete="off"
        value={value}
        placeholder={placeholder}
        onChange={(event) => onChange(event.target.value)}
      />
      <div className="flex flex-wrap gap-2">
        <FileButton size="sm" icon={FileUp} onFiles={async ([file]) => file && onChange(await file.text())}>
          {t('load')}
        </FileButton>
        {children}
      </div>
    </>
  );
}
