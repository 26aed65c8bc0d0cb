'use client';

import { clsx } from 'clsx';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { StatusIndicator } from '@/components/backoff/status-indicator';
import { useHasRole } from '@/components/data/current-user';
import { Badge } from '@/components/ui/badge';
import { portPath } from '@/components/ui/port-link';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import { TimeAgo } from '@/components/ui/time';
import { useWords } from '@/components/ui/use-words';
import type { PortView } from '@/lib/model/contract/port-view';
import { placeOf } from './place';
import { PortMenu } from './port-menu';
import { useLivePort } from './use-live-port';

/** `listed` is the list as it was last read, which differs while a row's dialog holds the table still. */
export function PortTable({ ports, listed }: { ports: PortView[]; listed: PortView[] }): ReactNode {
  const t = useTranslations();
  const mayOperate = useHasRole('operator');
  const head = (
    <>
      <Th>{t('ports.list.port')}</Th>
      <Th className="max-md:hidden">{t('ports.list.partner')}</Th>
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
      {ports.map((port) => (
        <PortRow key={port.id} port={port} isListed={listed.includes(port)} hasMenu={mayOperate} />
      ))}
    </Table>
  );
}

function PortRow({
  port: listed,
  isListed,
  hasMenu,
}: {
  port: PortView;
  isListed: boolean;
  hasMenu: boolean;
}): ReactNode {
  const t = useTranslations();
  const port = useLivePort(listed, isListed);
  const { send, receive, files } = port.status;
  const lastRunAt = [send.lastRunAt, receive.lastRunAt].filter(Boolean).sort().at(-1);
  return (
    <Tr>
      <Td className="sm:min-w-44">
        <Link href={portPath(port.id)} prefetch={false} className="link wrap-anywhere">
          {port.id}
        </Link>{' '}
        {port.isSample && <Badge>{t('ports.list.sample')}</Badge>}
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
      {hasMenu && (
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
