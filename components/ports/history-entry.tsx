'use client';

import { Pause, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { resultLooks } from '@/components/automation/result-looks';
import { Time } from '@/components/ui/time';
import { TimelineItem } from '@/components/ui/timeline-item';
import { useWords } from '@/components/ui/use-words';
import type { PortView } from '@/lib/model/contract/port-view';
import { definitionOf } from '@/lib/model/port-types';
import type { Cycle, TimelineEvent } from './timeline';

function Details({ parts }: { parts: (string | false | null)[] }): ReactNode {
  return <p className="text-muted text-xs">{parts.filter(Boolean).join(' · ')}</p>;
}

export function HistoryEntry({ event, port }: { event: TimelineEvent; port: PortView }): ReactNode {
  const t = useTranslations('ports.history');
  const { duration } = useWords();
  if (event.kind === 'cycle') return <CycleEntry cycle={event.cycle} port={port} />;
  const { cause, startedAt, endedAt, endReason, endedBy, pauses, filesWaited } = event.period;
  const when = <Time at={event.at} />;
  if (event.kind === 'entered') {
    return (
      <TimelineItem tone="danger" icon={Pause} title={t('entered')} when={when}>
        <p>{cause.message}</p>
        {!endedAt && <Details parts={[t('ongoing'), t('pauses', { count: pauses })]} />}
      </TimelineItem>
    );
  }
  const lasted = duration((Date.parse(event.at) - Date.parse(startedAt)) / 1000);
  return (
    <TimelineItem tone="accent" icon={Play} title={t('ended', { duration: lasted })} when={when}>
      {endReason && <p>{t(`reasons.${endReason}`)}</p>}
      <Details
        parts={[
          endedBy?.name ? t('endedBy', { name: endedBy.name }) : null,
          t('pauses', { count: pauses }),
          filesWaited !== null && t('filesWaited', { count: filesWaited }),
        ]}
      />
    </TimelineItem>
  );
}

function CycleEntry({ cycle, port }: { cycle: Cycle; port: PortView }): ReactNode {
  const t = useTranslations('ports.history');
  const automation = useTranslations('automation');
  const name = automation(`names.${cycle.direction === 'send' ? 'send' : definitionOf(port.type).receiveLabel}`);
  const when = (
    <>
      {cycle.cycles > 1 && (
        <>
          <Time at={cycle.startedAt} /> –{' '}
        </>
      )}
      <Time at={cycle.endedAt} />
    </>
  );
  return (
    <TimelineItem
      {...resultLooks[cycle.result]}
      title={`${name} · ${automation(`results.${cycle.result}`)}`}
      when={when}
    >
      {cycle.cause && <p>{cycle.cause.message}</p>}
      <Details
        parts={[
          cycle.by.kind !== 'automation' && t('manual', { name: cycle.by.name }),
          cycle.cycles > 1 && t('cycles', { count: cycle.cycles }),
          cycle.result !== 'failed' && t('moved', { count: cycle.succeeded }),
          cycle.failed > 0 && t('failed', { count: cycle.failed }),
          port.status.instanceCount > 1 && cycle.instance,
        ]}
      />
    </TimelineItem>
  );
}
