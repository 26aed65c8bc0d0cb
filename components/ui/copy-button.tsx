'use client';

import { Check, Copy } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { IconButton } from './button';

const confirmationMs = 2000;

/** The clipboard API is missing on plain HTTP; the copy command works everywhere. */
export function copy(text: string): boolean {
  const fill = (event: ClipboardEvent): void => {
    event.preventDefault();
    event.clipboardData?.setData('text/plain', text);
  };
  document.addEventListener('copy', fill);
  const isCopied = document.execCommand('copy');
  document.removeEventListener('copy', fill);
  return isCopied;
}

function CopyButton({ text, label }: { text: string; label?: string }): ReactNode {
  const t = useTranslations('common');
  const [isCopied, setIsCopied] = useState(false);
  return (
    <IconButton
      label={isCopied ? t('copied') : (label ?? t('copy'))}
      icon={isCopied ? Check : Copy}
      onClick={() => {
        setIsCopied(copy(text));
        setTimeout(() => setIsCopied(false), confirmationMs);
      }}
    />
  );
}

/** A key, token or checksum, whole, with a button that copies it. */
export function CopyableText({ text, label }: { text: string; label?: string }): ReactNode {
  return (
    <div className="flex items-start gap-2 rounded-md border bg-canvas py-0.5 pr-0.5 pl-2.5">
      <code className="min-w-0 flex-1 whitespace-pre-wrap break-all py-1.5 text-xs">{text}</code>
      <CopyButton text={text} label={label} />
    </div>
  );
}
