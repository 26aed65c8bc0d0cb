'use client';

import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Card } from '@/components/ui/card';
import { toneClasses, toneIcons } from '@/components/ui/tone';
import type { PortView } from '@/lib/model/contract/port-view';
import { toneOf } from './condition-badge';
import { OutageActions, OutageCause, OutageFacts } from './outage';

/** Why a port fails and what to do about it. Nothing for a port that is well. */
export function Diagnosis({ port }: { port: PortView }): ReactNode {
  const t = useTranslations('backoff.diagnosis');
  const { condition } = port.status;
  if (!('cause' in condition)) return null;
  const tone = toneOf(condition);
  const Icon = toneIcons[tone];
  return (
    <Card aria-label={t('title')}>
      <div className={clsx('flex flex-wrap items-start gap-x-2.5 gap-y-3 border-b px-4 py-3', toneClasses[tone])}>
        <Icon className="mt-0.5" />
        <div className="min-w-0 flex-1 basis-64 text-ink lg:basis-96">
          <OutageCause port={port} cause={condition.cause} />
        </div>
        <div className="flex flex-wrap gap-2 empty:hidden max-sm:w-full max-sm:*:grow">
          <OutageActions port={port} direction={condition.direction} />
        </div>
      </div>
      <OutageFacts port={port} className="grid-cols-2 px-4 py-3 lg:grid-cols-4" />
    </Card>
  );
}
