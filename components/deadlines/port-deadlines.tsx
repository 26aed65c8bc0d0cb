'use client';

import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { useRead } from '@/components/data/use-read';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { Time } from '@/components/ui/time';
import { useWords } from '@/components/ui/use-words';
import type { DeadlineView } from '@/lib/model/contract/deadlines';
import type { PortView } from '@/lib/model/contract/port-view';
import { DeadlineBadge, DueText, toneOfDeadline } from './deadline-badge';
import { PastDeadlines } from './past-deadlines';

/** What is missed or at risk, or else the next deadline. And the early runs that one gives a paused port. */
export function PortDeadlines({ port }: { port: PortView }): ReactNode {
  const t = useTranslations('deadlines');
  const { duration } = useWords();
  const [showsPast, setShowsPast] = useState(false);
  const hasAny = port.deadlines.length > 0;
  const open = useRead('listDeadlines', { portId: port.id, open: true }, { enabled: hasAny }).data?.items.toReversed();
  if (!hasAny || !open?.[0]) return null;
  const troubled = ['missed', 'at-risk'].flatMap((wanted) => open.filter(({ state }) => state === wanted));
  const { earlyRun } = port.status;
  return (
    <Notice
      role="region"
      aria-label={t('next')}
      tone={troubled[0] ? toneOfDeadline[troubled[0].state] : 'neutral'}
      actions={
        <Button size="sm" onClick={() => setShowsPast(true)}>
          {t('past.open')}
        </Button>
      }
    >
      <ul className="space-y-1.5">
        {(troubled.length > 0 ? troubled : [open[0]]).map((due) => (
          <DueLine key={`${due.name} ${due.dueAt}`} due={due} />
        ))}
      </ul>
      {earlyRun && (
        <p className="mt-1.5 text-xs">
          {t.rich('earlyRuns', {
            name: earlyRun.deadline,
            interval: duration(port.automation.retryIntervalSeconds),
            time: () => <Time at={earlyRun.at} />,
          })}
        </p>
      )}
      {showsPast && <PastDeadlines portId={port.id} onClose={() => setShowsPast(false)} />}
    </Notice>
  );
}

function DueLine({ due }: { due: DeadlineView }): ReactNode {
  const t = useTranslations('deadlines');
  const { state, risk, direction, files, atLeast } = due;
  const notes = [
    files < atLeast && t('progress', { direction, files, count: atLeast }),
    files >= atLeast && state !== 'met' && t('stillWaiting'),
    risk && risk !== 'time' && t(`risks.${risk}`),
  ];
  return (
    <li className="flex flex-wrap items-center gap-x-2 gap-y-0.5">
      <DeadlineBadge state={state} />
      <span>
        <DueText due={due} />
      </span>
      <span className="text-muted text-xs">{notes.filter(Boolean).join(' · ')}</span>
    </li>
  );
}
