'use client';

import { Route } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { routeFiles } from '@/app/actions/routes';
import { ConditionBadge } from '@/components/backoff/condition-badge';
import { NextStep } from '@/components/backoff/status-indicator';
import { useHasRole } from '@/components/data/current-user';
import { useAction } from '@/components/data/use-action';
import { useRead } from '@/components/data/use-read';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { PortLink, portPath } from '@/components/ui/port-link';
import type { PortView } from '@/lib/model/contract/port-view';
import type { FlowPort } from '@/lib/model/contract/routes';
import { destinationsOf } from '@/lib/model/routes';
import { isStalled } from './flow-groups';

const mostNamed = 5;

/** What keeps a port's received files from going on: no route, or a destination that does not send. */
export function FlowNotices({ port }: { port: PortView }): ReactNode {
  const enabled = destinationsOf(port.automation).length > 0 || port.status.files.received > 0;
  const ports = useRead('getFlow', { sourceId: port.id }, { enabled }).data?.ports ?? [];
  const unrouted = (enabled && ports.find(({ id }) => id === port.id)?.unrouted) || 0;
  const stalled = ports.filter((other) => enabled && other.id !== port.id && isStalled(other));
  return (
    <>
      {unrouted > 0 && <UnroutedNotice portId={port.id} count={unrouted} />}
      {stalled.length > 0 && <StalledNotice portId={port.id} destinations={stalled} />}
    </>
  );
}

function UnroutedNotice({ portId, count }: { portId: string; count: number }): ReactNode {
  const t = useTranslations('routes.unrouted');
  const mayOperate = useHasRole('operator');
  const routing = useAction(routeFiles, { success: (counts) => t('done', counts) });
  const link = (text: ReactNode): ReactNode => (
    <Link href={`${portPath(portId, 'automation')}#routes`} className="link underline">
      {text}
    </Link>
  );
  const actions = (
    <>
      <Button asChild size="sm">
        <Link href={`${portPath(portId)}?unrouted=true`}>{t('show')}</Link>
      </Button>
      {mayOperate && (
        <Button size="sm" icon={Route} isPending={routing.isPending} onClick={() => routing.run({ portId })}>
          {t('again')}
        </Button>
      )}
    </>
  );
  return (
    <Notice tone="warning" role="status" title={t('title', { count })} actions={actions}>
      {t.rich('text', { link })}
    </Notice>
  );
}

function StalledNotice({ portId, destinations }: { portId: string; destinations: FlowPort[] }): ReactNode {
  const t = useTranslations('routes');
  const toMap = (
    <Button asChild size="sm">
      <Link href={`/flow?${new URLSearchParams({ search: portId })}`}>{t('destinations.map')}</Link>
    </Button>
  );
  return (
    <Notice
      tone="warning"
      role="status"
      title={t('destinations.title', { count: destinations.length })}
      actions={toMap}
    >
      <ul className="my-1 space-y-1">
        {destinations.slice(0, mostNamed).map(({ id, status }) => (
          <li key={id} className="flex flex-wrap items-center gap-x-2">
            <PortLink id={id} />
            <ConditionBadge status={status} />
            <NextStep condition={status.condition} />
            <span>· {t('map.unsent', { count: status.files.unsent })}</span>
          </li>
        ))}
        {destinations.length > mostNamed && <li>{t('map.more', { count: destinations.length - mostNamed })}</li>}
      </ul>
      {t('destinations.text')}
    </Notice>
  );
}
