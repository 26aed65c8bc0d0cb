'use client';

import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Notice } from '@/components/ui/notice';
import type { PortView } from '@/lib/model/contract/port-view';
import { needsAttention } from '@/lib/model/left-out';

/** What the last listing left out. What needs a person belongs on every tab, and the rest beside the automation. */
export function LeftOutNotice({ port, isUrgent }: { port: PortView; isUrgent: boolean }): ReactNode {
  const t = useTranslations('leftOut');
  const { count, examples } = port.status.receive.leftOut;
  if (count === 0 || examples.some(({ reason }) => needsAttention(reason)) !== isUrgent) return null;
  return (
    <Notice tone={isUrgent ? 'warning' : 'neutral'} role="status" className="mb-4" title={t('title', { count })}>
      <details open={isUrgent && count <= 3}>
        <summary className="cursor-pointer">{t('show')}</summary>
        <ul className="mt-1.5 space-y-1">
          {examples.map(({ name, reason }, index) => (
            <li key={index}>
              <span className="mr-2 font-mono font-semibold">{name}</span>
              {t(`reasons.${reason}`)}
            </li>
          ))}
        </ul>
        {count > examples.length && <p className="mt-1">{t('more', { count: count - examples.length })}</p>}
      </details>
    </Notice>
  );
}
