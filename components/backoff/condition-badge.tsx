'use client';

import { Circle, CirclePause, CirclePlay, type LucideIcon, RotateCw, TriangleAlert, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Badge } from '@/components/ui/badge';
import type { Tone } from '@/components/ui/tone';
import type { PortView } from '@/lib/model/contract/port-view';
import { conditionOf, type PortCondition } from './port-condition';

const looks: Record<PortCondition['kind'], { tone: Tone; icon: LucideIcon }> = {
  idle: { tone: 'neutral', icon: Circle },
  running: { tone: 'accent', icon: CirclePlay },
  held: { tone: 'accent', icon: Wrench },
  failing: { tone: 'warning', icon: TriangleAlert },
  recovering: { tone: 'warning', icon: RotateCw },
  paused: { tone: 'danger', icon: CirclePause },
};

export function StateBadge({ kind, children }: { kind: PortCondition['kind']; children: ReactNode }): ReactNode {
  return <Badge {...looks[kind]}>{children}</Badge>;
}

export function ConditionBadge({ status }: { status: PortView['status'] }): ReactNode {
  const t = useTranslations('backoff.state');
  const condition = conditionOf(status);

  function label(): string {
    if (condition.kind === 'failing') {
      return t('failing', { failures: condition.failures, threshold: status.policy.threshold });
    }
    if (condition.kind === 'paused' && condition.instances < status.instanceCount) {
      return t('pausedOnSome', { count: condition.instances, total: status.instanceCount });
    }
    return t(condition.kind);
  }

  return <StateBadge kind={condition.kind}>{label()}</StateBadge>;
}
