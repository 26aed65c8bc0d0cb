import Link from 'next/link';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { StatusIndicator } from '@/components/backoff/status-indicator';
import { Checkbox } from '@/components/ui/checkbox';
import { PortLink } from '@/components/ui/port-link';
import { type Group, type Selection, tickedPorts, tickOf, withGroups, withPort } from './selection';

const portsAtFirst = 4;

type BackoffGroupProps = { group: Group; selection: Selection; onSelect?(selection: Selection): void };

/** The ports that one outage has stopped: its cause once, then each port. */
export function BackoffGroup({ group, selection, onSelect }: BackoffGroupProps): ReactNode {
  const t = useTranslations('dashboard.backoff');
  const { host, cause, portCount, filesWaiting, ports } = group;
  const [showsAll, setShowsAll] = useState(false);
  const shown = showsAll ? ports : ports.slice(0, portsAtFirst);
  const ticked = tickedPorts(selection, group);
  const place = host || t('localFolders');
  return (
    <div className="flex gap-3 p-4">
      {onSelect && (
        <div className="pt-0.5">
          <Checkbox
            aria-label={t('selectGroup', { host: place })}
            checked={tickOf(selection, [group])}
            onCheckedChange={(tick) => onSelect(withGroups(selection, [group], tick === true))}
          />
        </div>
      )}
      <div className="wrap-anywhere min-w-0 flex-1">
        <div className="flex flex-wrap items-baseline justify-between gap-x-4">
          <h3 className="font-semibold">{place}</h3>
          <p className="text-muted text-xs">{t('groupCounts', { ports: portCount, files: filesWaiting })}</p>
        </div>
        <p className="mt-0.5">
          {cause.message} <span className="text-muted">{cause.advice}</span>
        </p>
        <ul className="mt-3 divide-y rounded-md border">
          {shown.map((port) => (
            <li key={port.id} className="flex flex-wrap items-center gap-x-3 gap-y-1 px-3 py-2">
              {onSelect && (
                <Checkbox
                  aria-label={t('selectPort', { id: port.id })}
                  checked={ticked.includes(port.id)}
                  onCheckedChange={(tick) => onSelect(withPort(selection, group, port.id, tick === true))}
                />
              )}
              <div className="min-w-0 flex-1 sm:w-56 sm:flex-none">
                <PortLink id={port.id} />
              </div>
              <div className="max-sm:order-last max-sm:w-full sm:flex-1">
                <StatusIndicator port={port} />
              </div>
              <span className="text-muted text-xs tabular-nums">
                {t('unsent', { count: port.status.files.unsent })}
              </span>
            </li>
          ))}
        </ul>
        {portCount > portsAtFirst && (
          <div className="mt-2 flex flex-wrap gap-x-4 gap-y-2 text-xs">
            <button type="button" className="link" onClick={() => setShowsAll(!showsAll)}>
              {showsAll ? t('fewer') : t('morePorts', { count: ports.length - portsAtFirst })}
            </button>
            {portCount > ports.length && (
              <Link href={`/ports?${new URLSearchParams({ state: 'paused', search: host })}`} className="link">
                {t('allPorts', { count: portCount })}
              </Link>
            )}
          </div>
        )}
      </div>
    </div>
  );
}
