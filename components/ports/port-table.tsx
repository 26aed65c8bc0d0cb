'use client';

import { clsx } from 'clsx';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { StatusIndicator } from '@/components/backoff/status-indicator';
import { useHasRole } from '@/components/data/current-user';
import { DeadlineBadge, worstDeadline } from '@/components/deadlines/deadline-badge';
import { Badge } from '@/components/ui/badge';
import { Checkbox } from '@/components/ui/checkbox';
import { portPath } from '@/components/ui/port-link';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import { TimeAgo } from '@/components/ui/time';
import { useWords } from '@/components/ui/use-words';
import type { PortView } from '@/lib/model/contract/port-view';
import { partnerKeyOf } from '@/lib/model/partner';
import type { PortSelection } from './list/use-port-selection';
import { placeOf } from './place';
import { PortMenu } from './port-menu';
import { PriorityBadge } from './priority-badge';
import { useLivePort } from './use-live-port';

type PortTableProps = { ports: PortView[]; listed: PortView[]; selection: PortSelection };

/** The ports come in order of partner. */
function groupsOf(ports: PortView[]): { partner: string; ports: PortView[] }[] {
  const groups = new Map<string, { partner: string; ports: PortView[] }>();
  for (const port of ports) {
    const group = groups.get(partnerKeyOf(port.partner)) ?? { partner: port.partner, ports: [] };
    groups.set(partnerKeyOf(port.partner), group);
    group.ports.push(port);
  }
  return [...groups.values()];
}

/** `listed` is the list as it was last read, which differs while a row's dialog holds the table still. */
export function PortTable({ ports, listed, selection }: PortTableProps): ReactNode {
  const t = useTranslations();
  const mayOperate = useHasRole('operator');
  const hasPartners = ports.some(({ partner }) => partner);

  function checkbox(label: string, chosen: PortView[]): ReactNode {
    const ids = chosen.map(({ id }) => id);
    return (
      mayOperate && (
        <Checkbox
          aria-label={label}
          checked={selection.tickOf(ids)}
          onCheckedChange={(tick) => selection.set(ids, tick === true)}
        />
      )
    );
  }

  function heading(name: string, members: PortView[]): ReactNode {
    return (
      <tr key={`partner ${name}`} className="border-t bg-subtle">
        {mayOperate && <Td className="pr-0">{checkbox(t('portList.selectPartner', { partner: name }), members)}</Td>}
        <th scope="rowgroup" colSpan={7} className="wrap-anywhere px-3 py-1.5 font-semibold text-xs first:pl-4">
          {name}
        </th>
      </tr>
    );
  }

  const head = (
    <>
      {mayOperate && <Th className="w-0 pr-0">{checkbox(t('portList.selectPage'), ports)}</Th>}
      <Th>{t('ports.list.port')}</Th>
      <Th className="max-md:hidden">{t('portList.endpoint')}</Th>
      <Th className="max-sm:hidden">{t('ports.list.state')}</Th>
      <Th className="text-right">{t('ports.list.unsent')}</Th>
      <Th className="text-right max-sm:hidden">{t('ports.list.errors')}</Th>
      <Th className="max-xl:hidden">{t('ports.list.lastRun')}</Th>
      {mayOperate && (
        <Th className="w-0">
          <span className="sr-only">{t('common.actions')}</span>
        </Th>
      )}
    </>
  );
  return (
    <Table label={t('ports.title')} head={head}>
      {groupsOf(ports).flatMap((group) => [
        hasPartners && heading(group.partner || t('portList.noPartner'), group.ports),
        ...group.ports.map((port) => (
          <PortRow
            key={port.id}
            port={port}
            isListed={listed.includes(port)}
            checkbox={checkbox(t('portList.selectPort', { id: port.id }), [port])}
          />
        )),
      ])}
    </Table>
  );
}

function PortRow({
  port: listed,
  isListed,
  checkbox,
}: {
  port: PortView;
  isListed: boolean;
  /** Only an operator has one, and the menu with it. */
  checkbox: ReactNode;
}): ReactNode {
  const t = useTranslations();
  const port = useLivePort(listed, isListed);
  const { send, receive, files } = port.status;
  const due = worstDeadline(port);
  const lastRunAt = [send.lastRunAt, receive.lastRunAt].filter(Boolean).sort().at(-1);
  return (
    <Tr>
      {checkbox && <Td className="pr-0">{checkbox}</Td>}
      <Td className="sm:min-w-44">
        <Link href={portPath(port.id)} prefetch={false} className="link wrap-anywhere">
          {port.id}
        </Link>{' '}
        {port.isSample && <Badge>{t('ports.list.sample')}</Badge>} <PriorityBadge priority={port.priority} />{' '}
        {due && <DeadlineBadge state={due.state} />}
        <p className="wrap-anywhere line-clamp-1 max-w-80 text-muted text-xs">{port.description}</p>
        <div className="mt-1 flex flex-wrap gap-x-2 gap-y-1 sm:hidden">
          <StatusIndicator port={port} />
          {files.error > 0 && <Badge tone="danger">{t('ports.list.inError', { count: files.error })}</Badge>}
        </div>
      </Td>
      <Td className="max-md:hidden">
        <p className="max-w-64 truncate">
          {t(`ports.types.${port.type}`)} <span className="ml-1 text-muted">{placeOf(port)}</span>
        </p>
      </Td>
      <Td className="max-sm:hidden">
        <StatusIndicator port={port} />
      </Td>
      <Td className="text-right">
        <FileCount port={port} status="unsent" />
      </Td>
      <Td className="text-right max-sm:hidden">
        <FileCount port={port} status="error" />
      </Td>
      <Td className="text-muted max-xl:hidden">{lastRunAt ? <TimeAgo at={lastRunAt} /> : t('common.never')}</Td>
      {checkbox && (
        <Td className="py-0 pl-0">
          <PortMenu port={port} />
        </Td>
      )}
    </Tr>
  );
}

function FileCount({ port, status }: { port: PortView; status: 'unsent' | 'error' }): ReactNode {
  const { number } = useWords();
  const count = port.status.files[status];
  if (count === 0) return <span className="text-muted">0</span>;
  return (
    <Link
      href={`${portPath(port.id)}?status=${status}`}
      prefetch={false}
      className={clsx('font-medium tabular-nums hover:underline', status === 'error' && 'text-danger')}
    >
      {number(count)}
    </Link>
  );
}
