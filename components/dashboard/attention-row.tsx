import Link from 'next/link';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { StatusIndicator } from '@/components/backoff/status-indicator';
import { DeadlineBadge, DueText, worstDeadline } from '@/components/deadlines/deadline-badge';
import { Acknowledgement } from '@/components/incidents/acknowledgement';
import { PriorityBadge } from '@/components/ports/priority-badge';
import { useLivePort } from '@/components/ports/use-live-port';
import { PortLink, portPath } from '@/components/ui/port-link';
import { Time, TimeAgo } from '@/components/ui/time';
import type { IncidentView } from '@/lib/model/contract/incidents';
import type { PortView } from '@/lib/model/contract/port-view';

type AttentionRowProps = { port: PortView; incident: IncidentView | null; isListed: boolean };

/** A port, its deadline or waiting files, the cause, and who has acknowledged it. */
export function AttentionRow({ port: listed, incident, isListed }: AttentionRowProps): ReactNode {
  const t = useTranslations('dashboard.attention');
  const port = useLivePort(listed, isListed);
  const { condition, files, oldestUnsentAt, earlyRun } = port.status;
  const due = worstDeadline(port);
  const cause = ('cause' in condition && condition.cause) || incident?.cause;
  const isWell = condition.kind === 'idle' || condition.kind === 'running';
  return (
    <li className="grid items-start gap-x-6 gap-y-2 px-4 py-3 md:grid-cols-[13rem_minmax(0,1fr)_minmax(0,15rem)]">
      <div className="min-w-0">
        <div className="flex flex-wrap items-center gap-x-2">
          <PortLink id={port.id} />
          <PriorityBadge priority={port.priority} />
        </div>
        <p className="truncate text-muted text-xs">{port.partner}</p>
      </div>
      <div className="wrap-anywhere min-w-0 space-y-1">
        {due && (
          <p>
            <DeadlineBadge state={due.state} /> <DueText due={due} />
          </p>
        )}
        {cause && <p className={due && 'text-muted'}>{cause.message}</p>}
        <div className="flex flex-wrap items-center gap-x-4 gap-y-1 text-muted text-xs empty:hidden">
          {!isWell && <StatusIndicator port={port} />}
          {earlyRun && <span>{t.rich('earlyRun', { time: () => <Time at={earlyRun.at} precision="minutes" /> })}</span>}
          {incident && <span>{t.rich('since', { ago: () => <TimeAgo at={incident.startedAt} /> })}</span>}
          {oldestUnsentAt && (
            <span>{t.rich('waiting', { count: files.unsent, ago: () => <TimeAgo at={oldestUnsentAt} /> })}</span>
          )}
          {files.error > 0 && (
            <Link href={`${portPath(port.id)}?status=error`} prefetch={false} className="link">
              {t('errors', { count: files.error })}
            </Link>
          )}
        </div>
      </div>
      <div className="flex text-xs empty:hidden md:justify-end">
        {incident && <Acknowledgement incident={incident} />}
      </div>
    </li>
  );
}
