import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Notice } from '@/components/ui/notice';
import { useWords } from '@/components/ui/use-words';
import type { BackoffPolicy } from '@/lib/model/settings';

export function LongStepNotice({
  stepSeconds,
  maxSeconds,
}: Pick<BackoffPolicy, 'stepSeconds' | 'maxSeconds'>): ReactNode {
  const t = useTranslations('settings.backoffPolicy');
  const { duration } = useWords();
  return (
    maxSeconds >= 1 &&
    stepSeconds > maxSeconds && (
      <Notice role="status" tone="warning" className="col-span-full">
        {t('longStep', { longest: duration(maxSeconds) })}
      </Notice>
    )
  );
}
