'use client';

import { Circle, CirclePause, CirclePlay, type LucideIcon, PencilLine, TriangleAlert, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Badge } from '@/components/ui/badge';
import type { Tone } from '@/components/ui/tone';
import type { ConditionView, PortView } from '@/lib/model/contract/port-view';

const looks: Record<ConditionView['kind'], { tone: Tone; icon: LucideIcon }> = {
  idle: { tone: 'neutral', icon: Circle },
  running: { tone: 'accent', icon: CirclePlay },
  held: { tone: 'accent', icon: Wrench },
  incomplete: { tone: 'warning', icon: PencilLine },
  failing: { tone: 'warning', icon: TriangleAlert },
  paused: { tone: 'danger', icon: CirclePause },
};

/** A port in backoff that no instance skips any more is less alarming than one that is skipped. */
export function toneOf(condition: ConditionView): Tone {
  return condition.kind === 'paused' && condition.instances === 0 ? 'warning' : looks[condition.kind].tone;
}

type ConditionBadgeProps = {
  status: Pick<PortView['status'], 'condition' | 'policy' | 'instanceCount'>;
  /** In place of the port's own. */
  condition?: ConditionView;
};

export function ConditionBadge({ status, condition = status.condition }: ConditionBadgeProps): ReactNode {
  const t = useTranslations('backoff.state');

  function label(): string {
    if (condition.kind === 'failing') {
      return t('failing', { failures: condition.failures, threshold: status.policy.threshold });
    }
    if (condition.kind === 'paused' && condition.instances > 0 && condition.instances < status.instanceCount) {
      return t('pausedOnSome', { count: condition.instances, total: status.instanceCount });
    }
    return t(condition.kind);
  }

  return (
    <Badge icon={looks[condition.kind].icon} tone={toneOf(condition)}>
      {label()}
    </Badge>
  );
}
