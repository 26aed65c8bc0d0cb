import { clsx } from 'clsx';
import { ArrowDownToLine, ArrowUpFromLine, Cable, CircleX, Clock, type LucideIcon, TriangleAlert } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { TimeAgo } from '@/components/ui/time';
import { useWords } from '@/components/ui/use-words';
import type { OutputOf } from '@/lib/model/contract';
import type { Widget } from './use-widgets';

type Tile = { widget: Widget; icon: LucideIcon; href: string; value: number; note: ReactNode; isAlarming?: boolean };

export function MetricTiles({ metrics, shown }: { metrics: OutputOf<'getKeyMetrics'>; shown: Widget[] }): ReactNode {
  const t = useTranslations('dashboard');
  const { number } = useWords();
  const { ports, files, oldestUnsentAt, last24Hours } = metrics;
  const portNotes = [
    ports.inBackoff > 0 && t('notes.inBackoff', { count: ports.inBackoff }),
    ports.failing > 0 && t('notes.failing', { count: ports.failing }),
    ports.held > 0 && t('notes.held', { count: ports.held }),
  ].filter(Boolean);
  const waiting = oldestUnsentAt
    ? t.rich('notes.oldest', { ago: () => <TimeAgo at={oldestUnsentAt} /> })
    : t('notes.noneWaiting');
  const log = '/activity?log=transactions';
  const tiles: Tile[] = [
    {
      widget: 'ports',
      icon: Cable,
      href: '/ports',
      value: ports.total,
      note: portNotes.join(' · ') || t('notes.noneFailing'),
    },
    { widget: 'unsent', icon: Clock, href: '/files?status=unsent', value: files.unsent, note: waiting },
    {
      widget: 'errors',
      icon: CircleX,
      href: '/files?status=error',
      value: files.error,
      note: t(files.error > 0 ? 'notes.needAttention' : 'notes.noErrors'),
      isAlarming: files.error > 0,
    },
    {
      widget: 'sent',
      icon: ArrowUpFromLine,
      href: `${log}&direction=send&result=success`,
      value: last24Hours.sent,
      note: t('notes.lastDay'),
    },
    {
      widget: 'failed',
      icon: TriangleAlert,
      href: `${log}&result=failed`,
      value: last24Hours.failed,
      note: t('notes.lastDay'),
    },
    {
      widget: 'received',
      icon: ArrowDownToLine,
      href: `${log}&direction=receive&result=success`,
      value: last24Hours.received,
      note: t('notes.lastDay'),
    },
  ];
  return (
    <div className="grid grid-cols-2 gap-3 empty:hidden sm:grid-cols-3 xl:auto-cols-fr xl:grid-flow-col xl:grid-cols-none">
      {tiles
        .filter(({ widget }) => shown.includes(widget))
        .map(({ widget, icon: Icon, href, value, note, isAlarming }) => (
          <Link
            key={widget}
            href={href}
            className="rounded-lg border bg-surface px-3.5 py-3 shadow-xs hover:border-line-strong"
          >
            <span className="flex items-center justify-between gap-2 font-medium text-muted text-xs">
              {t(`widgets.${widget}`)}
              <Icon className="size-3.5" />
            </span>
            <span
              className={clsx(
                'my-0.5 block font-semibold text-2xl tabular-nums tracking-tight',
                isAlarming && 'text-danger',
              )}
            >
              {number(value)}
            </span>
            <span className="block text-muted text-xs">{note}</span>
          </Link>
        ))}
    </div>
  );
}
