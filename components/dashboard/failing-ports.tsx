import { TriangleAlert } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useRead } from '@/components/data/use-read';
import { PortLine } from './port-line';

const mostNamed = 4;

export function FailingPorts({ count }: { count: number }): ReactNode {
  const t = useTranslations('dashboard.backoff');
  const ports = useRead('listPorts', { state: 'failing', limit: mostNamed }).data?.items ?? [];
  return (
    <div className="space-y-2 border-t p-4">
      <h3 className="flex items-center gap-2 font-semibold">
        <TriangleAlert className="text-warning" />
        {t('failing', { count })}
      </h3>
      <ul className="divide-y rounded-md border empty:hidden">
        {ports.map((port) => (
          <PortLine key={port.id} port={port} />
        ))}
      </ul>
      {count > mostNamed && (
        <Link href="/ports?state=failing" className="link text-xs">
          {t('allPorts', { count })}
        </Link>
      )}
    </div>
  );
}
