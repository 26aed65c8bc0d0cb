import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { StatusIndicator } from '@/components/backoff/status-indicator';
import { useLivePort } from '@/components/ports/use-live-port';
import { PortLink } from '@/components/ui/port-link';
import type { PortView } from '@/lib/model/contract/port-view';

type PortLineProps = {
  port: PortView;

  isListed?: boolean;
  /** Its checkbox. */
  children?: ReactNode;
};

export function PortLine({ port: listed, isListed = true, children }: PortLineProps): ReactNode {
  const t = useTranslations('dashboard.backoff');
  const port = useLivePort(listed, isListed);
  return (
    <li className="flex flex-wrap items-center gap-x-3 gap-y-1 px-3 py-2">
      {children}
      <div className="min-w-0 flex-1 *:max-w-full sm:w-56 sm:flex-none">
        <PortLink id={port.id} />
      </div>
      <div className="max-sm:order-last max-sm:w-full sm:flex-1">
        <StatusIndicator port={port} />
      </div>
      <span className="text-muted text-xs tabular-nums">{t('unsent', { count: port.status.files.unsent })}</span>
    </li>
  );
}
