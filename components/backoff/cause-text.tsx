'use client';

import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useWords } from '@/components/ui/use-words';
import type { CauseView } from '@/lib/model/cause';

/** What went wrong, the next step, and the server's own text. */
export function CauseText({ cause }: { cause: CauseView }): ReactNode {
  const t = useTranslations('backoff.diagnosis');
  const { duration } = useWords();
  return (
    <div className="wrap-anywhere space-y-1">
      <p className="font-semibold">{cause.message}</p>
      <p>{cause.advice}</p>
      {cause.retryAfterSeconds ? <p>{t('retryAfter', { duration: duration(cause.retryAfterSeconds) })}</p> : null}
      {cause.detail && (
        <p className="pt-0.5 text-muted text-xs">
          {t('serverText')} <samp className="whitespace-pre-wrap">{cause.detail}</samp>
        </p>
      )}
    </div>
  );
}
