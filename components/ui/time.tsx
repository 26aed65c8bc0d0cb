'use client';

import type { ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { useNow } from '@/components/data/use-now';
import { useWords } from './use-words';

type At = { at: string | number };

function Instant({ at, children }: At & { children: string }): ReactNode {
  const date = new Date(at);
  const title = useFormatter().dateTime(date, { dateStyle: 'full', timeStyle: 'long', hourCycle: 'h23' });
  return (
    <time dateTime={date.toISOString()} title={title} className="whitespace-nowrap tabular-nums">
      {children}
    </time>
  );
}

export function Time({ at, precision }: At & { precision?: 'minutes' | 'seconds' }): ReactNode {
  return <Instant at={at}>{useWords().time(at, precision)}</Instant>;
}

/** "in 59 min 12 s", ticking, and "any moment now" once the time has come. */
export function Countdown({ at }: At): ReactNode {
  const t = useTranslations('common');
  const { duration } = useWords();
  const seconds = Math.floor((new Date(at).getTime() - useNow()) / 1000);
  return <Instant at={at}>{seconds > 0 ? t('fromNow', { duration: duration(seconds) }) : t('anyMoment')}</Instant>;
}

/** "5 min ago", or "just now" within a minute. */
export function TimeAgo({ at }: At): ReactNode {
  const t = useTranslations('common');
  const { duration } = useWords();
  const minutes = Math.floor((useNow(5000) - new Date(at).getTime()) / 60_000);
  return <Instant at={at}>{minutes > 0 ? t('ago', { duration: duration(minutes * 60) }) : t('justNow')}</Instant>;
}
