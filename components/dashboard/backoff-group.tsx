import Link from 'next/link';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';

import { Checkbox } from '@/components/ui/checkbox';
import { SteadyRows } from '@/components/ui/steady-rows';
import { PortLine } from './port-line';
import { type Group, isTicked, type Selection, tickOf, withGroups, withPort } from './selection';

const portsAtFirst = 4;

type BackoffGroupProps = {
  group: Group;
  /** False once the group is gone, and stays only for an open dialog. */
  isListed: boolean;
  selection: Selection;
  onSelect?(selection: Selection): void;
};

/** The ports that one outage has stopped: its cause once, then each port. */
export function BackoffGroup({ group, isListed, selection, onSelect }: BackoffGroupProps): ReactNode {
  const t = useTranslations('dashboard.backoff');
  const { host, cause, portCount, filesWaiting, ports } = group;
  const [showsAll, setShowsAll] = useState(false);

  const place = host || t('localFolders');
  return (
    <div className="flex gap-3 p-4">
      {onSelect && (
        <div className="pt-0.5">
          <Checkbox
            aria-label={t('selectGroup', { host: place, cause: cause.message })}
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
          <SteadyRows rows={showsAll ? ports : ports.slice(0, portsAtFirst)}>
            {(shown) =>
              shown.map((port) => (
                <PortLine key={port.id} port={port} isListed={isListed && ports.includes(port)}>
                  {onSelect && (
                    <Checkbox
                      aria-label={t('selectPort', { id: port.id })}
                      checked={isTicked(selection, group, port.id)}
                      onCheckedChange={(tick) => onSelect(withPort(selection, group, port.id, tick === true))}
                    />
                  )}
                </PortLine>
              ))
            }
          </SteadyRows>
        </ul>
        {portCount > portsAtFirst && (
          <div className="mt-2 flex flex-wrap gap-x-4 gap-y-2 text-xs">
            <button type="button" className="link" onClick={() => setShowsAll(!showsAll)}>
              {showsAll ? t('fewer') : t('morePorts', { count: ports.length - portsAtFirst })}
            </button>
            {portCount > ports.length && (
              <Link href={`/ports?group=${group.id}`} className="link">
                {t('allPorts', { count: portCount })}
              </Link>
            )}
          </div>
        )}
      </div>
    </div>
  );
}
