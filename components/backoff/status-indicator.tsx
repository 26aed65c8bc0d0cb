'use client';

import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Countdown, Time } from '@/components/ui/time';
import type { ConditionView, PortView } from '@/lib/model/contract/port-view';
import { ConditionBadge } from './condition-badge';
import { SuspensionDetailsButton } from './suspension-dialog';

const layout = 'inline-flex flex-wrap items-center gap-x-2 gap-y-0.5 text-left text-muted text-xs';

/** A port's state and when automation next runs. In backoff it opens the suspension dialog. */
export function StatusIndicator({ port, countsDown = false }: { port: PortView; countsDown?: boolean }): ReactNode {
  const { condition } = port.status;
  const badge = <ConditionBadge status={port.status} />;
  if (condition.kind !== 'paused') {
    return (
      <span className={layout}>
        {badge} <NextStep condition={condition} />
      </span>
    );
  }
  return (
    <SuspensionDetailsButton port={port} className={`${layout} min-h-6 rounded-md hover:text-ink`}>
      {badge}{' '}
      <span className="underline decoration-dotted underline-offset-3">
        <NextStep condition={condition} />
      </span>{' '}
      {countsDown && condition.nextRunAt && <Countdown at={condition.nextRunAt} />}
    </SuspensionDetailsButton>
  );
}

export function NextStep({ condition }: { condition: ConditionView }): ReactNode {
  const t = useTranslations('backoff.when');
  const sentence = (key: 'held' | 'heldInBackoff' | 'paused' | 'unskipped' | 'failing', at: string): ReactNode => (
    <span>{t.rich(key, { time: () => <Time at={at} precision="minutes" /> })}</span>
  );
  if (condition.kind === 'held') return sentence(condition.isInBackoff ? 'heldInBackoff' : 'held', condition.until);
  if (!('nextRunAt' in condition)) return null;
  const isUnskipped = condition.kind === 'paused' && condition.instances === 0;
  if (!condition.nextRunAt) return isUnskipped && t('unskippedIdle');
  return sentence(isUnskipped ? 'unskipped' : condition.kind, condition.nextRunAt);
}
