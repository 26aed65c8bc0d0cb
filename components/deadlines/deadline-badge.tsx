import { AlarmClock } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Badge } from '@/components/ui/badge';
import { Countdown, Time, TimeAgo } from '@/components/ui/time';
import type { Tone } from '@/components/ui/tone';
import type { DeadlineView } from '@/lib/model/contract/deadlines';
import type { PortView } from '@/lib/model/contract/port-view';
import type { DeadlineState } from '@/lib/model/deadline';

export type Due = Pick<DeadlineView, 'name' | 'state' | 'dueAt'>;

export const toneOfDeadline: Record<DeadlineState, Tone> = {
  waiting: 'neutral',
  met: 'success',
  'at-risk': 'warning',
  missed: 'danger',
  late: 'warning',
};

/** The first that is missed, or else the first at risk. */
export function worstDeadline({ status: { unmetDeadlines } }: PortView): Due | undefined {
  const firstIn = (wanted: DeadlineState): Due | undefined => unmetDeadlines.find(({ state }) => state === wanted);
  return firstIn('missed') ?? firstIn('at-risk');
}

export function DeadlineBadge({ state }: { state: DeadlineState }): ReactNode {
  return (
    <Badge icon={AlarmClock} tone={toneOfDeadline[state]}>
      {useTranslations('deadlines.states')(state)}
    </Badge>
  );
}

/** When it is due, and how long is left. */
export function DueText({ due: { name, state, dueAt } }: { due: Due }): ReactNode {
  const isPast = state === 'missed' || state === 'late';
  return useTranslations('deadlines').rich(isPast ? 'wasDue' : 'due', {
    name,
    time: () => <Time at={dueAt} precision="minutes" />,
    left: () => <strong className="font-semibold">{isPast ? <TimeAgo at={dueAt} /> : <Countdown at={dueAt} />}</strong>,
  });
}
