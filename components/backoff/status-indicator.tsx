'use client';

import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Countdown, Time } from '@/components/ui/time';
import type { PortView } from '@/lib/model/contract/port-view';
import { ConditionBadge } from './condition-badge';
import { conditionOf, type PortCondition } from './port-condition';
import { SuspensionDetailsButton } from './suspension-dialog';

const layout = 'inline-flex flex-wrap items-center gap-x-2 gap-y-0.5 text-left text-muted text-xs';

/** A port's state and when automation next runs. In backoff it opens the suspension dialog. */
export function StatusIndicator({ port, countsDown = false }: { port: PortView; countsDown?: boolean }): ReactNode {
  const condition = conditionOf(port.status);
  const badge = <ConditionBadge status={port.status} />;
  if (condition.kind !== 'paused' && condition.kind !== 'recovering') {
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

function NextStep({ condition }: { condition: PortCondition }): ReactNode {
  const t = useTranslations('backoff.when');
  if (condition.kind !== 'held' && !('nextRunAt' in condition)) return null;
  const at = condition.kind === 'held' ? condition.until : condition.nextRunAt;
  if (!at) return condition.kind === 'recovering' && t('noLongerSkipped');
  return <span>{t.rich(condition.kind, { time: () => <Time at={at} precision="minutes" /> })}</span>;
}
