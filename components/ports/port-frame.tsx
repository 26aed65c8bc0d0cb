'use client';

import { Unplug } from 'lucide-react';
import Link from 'next/link';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Diagnosis } from '@/components/backoff/diagnosis';
import { HoldButton, HoldNotice } from '@/components/backoff/hold';
import { StatusIndicator } from '@/components/backoff/status-indicator';
import { useHasRole } from '@/components/data/current-user';
import { isMissing } from '@/components/data/is-missing';
import { useRead } from '@/components/data/use-read';
import { PortDeadlines } from '@/components/deadlines/port-deadlines';
import { AvailabilityStrip } from '@/components/incidents/availability-strip';
import { OpenIncident } from '@/components/incidents/open-incident';
import { BlockerNotice } from '@/components/routes/blocker-notice';
import { FlowNotices } from '@/components/routes/flow-notices';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { LinkTabs } from '@/components/ui/link-tabs';
import { PageHeader } from '@/components/ui/page-header';
import { portPath } from '@/components/ui/port-link';
import { EmptyState, Loaded } from '@/components/ui/states';
import { CurrentPortContext } from './current-port';
import { LeftOutNotice } from './left-out-notice';
import { MissingNotice } from './missing-notice';
import { placeOf } from './place';
import { PortMenu } from './port-menu';
import { PriorityBadge } from './priority-badge';

const portTabs = ['settings', 'automation', 'transactions', 'history'] as const;
/** An inbox has no runs, and so no history of them. */
const inboxTabs = ['settings', 'automation', 'transactions', 'links'] as const;

/** The header and the tabs that every page of a port has. */
export function PortFrame({ id, children }: { id: string; children: ReactNode }): ReactNode {
  const t = useTranslations('ports');
  const router = useRouter();
  const mayOperate = useHasRole('operator');
  const query = useRead('getPort', { id });
  const port = isMissing(query.error) ? undefined : query.data;
  const header = (
    <div className="relative">
      <PageHeader
        title={id}
        parent={{ href: '/ports', label: t('title') }}
        aside={
          port && (
            <>
              <PriorityBadge priority={port.priority} />
              <StatusIndicator port={port} countsDown />
            </>
          )
        }
        description={
          port && [port.partner, t(`types.${port.type}`), placeOf(port), port.description].filter(Boolean).join(' · ')
        }
        actions={
          port &&
          mayOperate && (
            <div className="flex items-center gap-2 max-sm:absolute max-sm:-top-2 max-sm:right-0">
              {!port.status.hold && <HoldButton port={port} />}
              <PortMenu port={port} onDeleted={() => router.replace('/ports')} />
            </div>
          )
        }
      />
    </div>
  );

  if (!port) {
    return (
      <>
        {header}
        <Card>
          {isMissing(query.error) ? (
            <EmptyState icon={Unplug} title={t('missing.title', { id })} description={t('missing.text')}>
              <Button asChild>
                <Link href="/ports">{t('missing.back')}</Link>
              </Button>
              <Button asChild>
                <Link href={`/files?${new URLSearchParams({ port: id })}`}>{t('missing.files')}</Link>
              </Button>
            </EmptyState>
          ) : (
            <Loaded query={query}>{() => null}</Loaded>
          )}
        </Card>
      </>
    );
  }

  return (
    <>
      {header}
      <AvailabilityStrip portId={id} />
      <MissingNotice port={port} />
      <HoldNotice port={port} />
      <PortDeadlines port={port} />
      <Diagnosis port={port} />
      <OpenIncident port={port} />
      <BlockerNotice port={port} />
      <FlowNotices port={port} />
      <LeftOutNotice port={port} isUrgent />
      <LinkTabs
        label={t('tabs.label')}
        tabs={(port.type === 'inbox' ? inboxTabs : portTabs).map((tab) => ({
          href: portPath(id, tab),
          label: t(`tabs.${tab}`),
        }))}
      />
      <CurrentPortContext value={port}>{children}</CurrentPortContext>
    </>
  );
}
