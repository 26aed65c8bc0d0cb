'use client';

import { Settings2 } from 'lucide-react';
import Link from 'next/link';
import { usePathname } from 'next/navigation';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { RunButton } from '@/components/automation/run-button';
import { useHasRole } from '@/components/data/current-user';
import { TestConnection } from '@/components/ports/test-connection';
import { TrustOffer, useTrust } from '@/components/ports/trust-offer';
import { Button } from '@/components/ui/button';
import { Fact, Facts } from '@/components/ui/facts';
import { portPath } from '@/components/ui/port-link';
import { Time } from '@/components/ui/time';
import { useWords } from '@/components/ui/use-words';
import type { CauseView } from '@/lib/model/cause';
import type { PortView } from '@/lib/model/contract/port-view';
import type { Direction } from '@/lib/model/port';
import { definitionOf } from '@/lib/model/port-types';
import { CauseText } from './cause-text';
import { LoneFile } from './lone-file';

// The parts that a port's header and the suspension dialog share.

export function OutageCause({ port, cause }: { port: PortView; cause: CauseView | null }): ReactNode {
  const trust = useTrust();
  return (
    cause && (
      <>
        <CauseText cause={cause} />
        <TrustOffer cause={cause} onTrust={() => trust(port.id, cause)} />
        <LoneFile port={port} />
      </>
    )
  );
}

export function OutageFacts({ port, className }: { port: PortView; className: string }): ReactNode {
  const t = useTranslations('backoff.diagnosis');
  const { duration } = useWords();
  const { backoff, files, oldestUnsentAt } = port.status;
  const furthest = backoff.toSorted((left, right) => right.pauses - left.pauses)[0];
  return (
    <Facts className={className}>
      <Fact label={t('waiting')} className="max-sm:col-span-full">
        {oldestUnsentAt
          ? t.rich('waitingSince', {
              count: files.unsent,
              time: () => <Time at={oldestUnsentAt} precision="minutes" />,
            })
          : t('noneWaiting')}
      </Fact>
      <Fact label={t('contact')} className="max-sm:col-span-full">
        {port.contact || <span className="text-muted">{t('noContact')}</span>}
      </Fact>
      {furthest && (
        <>
          <Fact label={t('pauses')}>{furthest.pauses}</Fact>
          <Fact label={t('nextPause')}>{duration(furthest.nextPauseSeconds)}</Fact>
        </>
      )}
    </Facts>
  );
}

type OutageActionsProps = {
  port: PortView;
  direction: Direction;
  /** Given in a dialog, which must close when a link in it is followed. */
  onLeave?(): void;
};

export function OutageActions({ port, direction, onLeave }: OutageActionsProps): ReactNode {
  const t = useTranslations('backoff.diagnosis');
  const settingsPath = portPath(port.id, 'settings');
  // The settings form has its own test, which takes in what is not saved yet.
  const isAboveSettings = usePathname() === settingsPath && !onLeave;
  if (!useHasRole('operator')) return null;
  return (
    <>
      {!isAboveSettings && (
        <>
          <Button asChild icon={Settings2}>
            <Link href={settingsPath} onClick={onLeave}>
              {t('editSettings')}
            </Link>
          </Button>
          <TestConnection type={port.type} id={port.id} />
        </>
      )}
      <RunButton variant="primary" portId={port.id} direction={direction}>
        {t(direction === 'send' ? 'sendNow' : `${definitionOf(port.type).receiveLabel}Now`)}
      </RunButton>
    </>
  );
}
