'use client';

import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { ConditionBadge } from '@/components/backoff/condition-badge';
import { SuspensionDetailsButton } from '@/components/backoff/suspension-dialog';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import { Fact, Facts } from '@/components/ui/facts';
import { Countdown, Time } from '@/components/ui/time';
import type { PortView } from '@/lib/model/contract/port-view';
import type { Direction } from '@/lib/model/port';
import { definitionOf } from '@/lib/model/port-types';
import { resultLooks } from './result-looks';
import { useScheduleWords } from './use-schedule-words';

/** A card for Scheduled Send and one for Receive or Download. Plain Send has none. */
export function StatusCards({ port }: { port: PortView }): ReactNode {
  const hasScheduledSend = port.automation.send === 'scheduled';
  const hasReceive = port.canReceive || port.automation.receiveSchedule !== null;
  if (!hasScheduledSend && !hasReceive) return null;
  return (
    <div className="grid gap-4 lg:auto-cols-fr lg:grid-flow-col">
      {hasScheduledSend && <StatusCard port={port} direction="send" />}
      {hasReceive && <StatusCard port={port} direction="receive" />}
    </div>
  );
}

function StatusCard({ port, direction }: { port: PortView; direction: Direction }): ReactNode {
  const t = useTranslations('automation');
  const inWords = useScheduleWords();
  const name = t(`names.${direction === 'send' ? 'scheduledSend' : definitionOf(port.type).receiveLabel}`);
  const schedule = port.automation[`${direction}Schedule`];
  const { lastResult, lastRunAt, nextRunAt, manualRun, waitsForLogin } = port.status[direction];
  const none = (key: 'notYet' | 'notScheduled'): ReactNode => <span className="text-muted">{t(`card.${key}`)}</span>;
  return (
    <Card
      title={t('card.title')}
      aria-labelledby={undefined}
      aria-label={`${t('card.title')} · ${name}`}
      description={schedule ? `${name} · ${inWords(schedule)}` : name}
      className="@container"
    >
      <Facts className="@3xl:grid-cols-4 grid-cols-2 p-4">
        <Fact label={t('card.status')}>
          <Status port={port} direction={direction} />
        </Fact>
        <Fact label={t('card.lastResult')}>
          {lastResult ? <Badge {...resultLooks[lastResult]}>{t(`results.${lastResult}`)}</Badge> : none('notYet')}
          {manualRun && (
            <p className="mt-1 text-muted text-xs">
              {t.rich('card.manualRun', {
                result: t(`results.${manualRun.result}`),
                time: () => <Time at={manualRun.at} precision="minutes" />,
              })}
            </p>
          )}
        </Fact>
        <Fact label={t('card.lastRun')}>{lastRunAt ? <Time at={lastRunAt} /> : none('notYet')}</Fact>
        <Fact label={t('card.nextRun')}>
          {nextRunAt ? (
            <span className="flex flex-wrap gap-x-2">
              <Time at={nextRunAt} />{' '}
              <span className="text-muted">
                <Countdown at={nextRunAt} />
              </span>
            </span>
          ) : waitsForLogin ? (
            t('card.waitsForLogin', { direction })
          ) : (
            none('notScheduled')
          )}
        </Fact>
      </Facts>
    </Card>
  );
}

function Status({ port, direction }: { port: PortView; direction: Direction }): ReactNode {
  const t = useTranslations('backoff');
  const { status } = port;
  const { condition } = status;
  if (condition.kind === 'held' || condition.kind === 'incomplete') return <ConditionBadge status={status} />;
  if (condition.kind !== 'paused')
    return <ConditionBadge status={status} condition={{ kind: status[direction].isRunning ? 'running' : 'idle' }} />;
  return (
    <span className="flex flex-wrap items-center gap-x-2 gap-y-0.5">
      <ConditionBadge status={status} />{' '}
      <SuspensionDetailsButton port={port} className="link">
        {t('viewDetails')}
      </SuspensionDetailsButton>{' '}
      {condition.instances === 0 && <span className="w-full text-muted text-xs">{t('when.noLongerSkipped')}</span>}
    </span>
  );
}
