'use client';

import type { UseQueryResult } from '@tanstack/react-query';
import { CloudOff, type LucideIcon, RotateCw, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { ReadRefused } from '@/components/data/read';
import { Button } from './button';

type EmptyStateProps = { icon: LucideIcon; title: string; description?: ReactNode; children?: ReactNode };

/** Its children are the buttons that lead on. */
export function EmptyState({ icon: Icon, title, description, children }: EmptyStateProps): ReactNode {
  return (
    <div className="flex flex-col items-center px-4 py-10 text-center">
      <div className="mb-3 rounded-lg border bg-subtle p-2.5 text-muted">
        <Icon className="size-5" />
      </div>
      <p className="font-semibold">{title}</p>
      {description && <p className="wrap-anywhere mt-1 max-w-md text-balance text-muted">{description}</p>}
      {children && <div className="mt-4 flex flex-wrap justify-center gap-2">{children}</div>}
    </div>
  );
}

export function LoadingState({ rows = 4 }: { rows?: number }): ReactNode {
  const t = useTranslations('common');
  const widths = Array.from({ length: rows }, (_, row) => `${95 - ((row * 17) % 45)}%`);
  return (
    <div role="status" aria-busy aria-label={t('loading')} className="space-y-4 p-4">
      {widths.map((width) => (
        <div key={width} style={{ width }} className="h-4 rounded-sm bg-subtle motion-safe:animate-pulse" />
      ))}
    </div>
  );
}

function ErrorState({ error, onRetry }: { error: Error; onRetry(): void }): ReactNode {
  const t = useTranslations('common');
  const isRefusal = error instanceof ReadRefused;
  return (
    <div role="alert">
      <EmptyState
        icon={isRefusal ? TriangleAlert : CloudOff}
        title={t('loadFailed')}
        description={isRefusal ? error.message : t('unreachable')}
      >
        <Button icon={RotateCw} onClick={onRetry}>
          {t('tryAgain')}
        </Button>
      </EmptyState>
    </div>
  );
}

type LoadedProps<Data> = { query: UseQueryResult<Data>; rows?: number; children(data: Data): ReactNode };

/** A query's loading state, error or data. Data that is on screen stays there when a later read fails. */
export function Loaded<Data>({ query, rows, children }: LoadedProps<Data>): ReactNode {
  if (query.data !== undefined) return children(query.data);
  if (query.error) return <ErrorState error={query.error} onRetry={() => query.refetch()} />;
  return <LoadingState rows={rows} />;
}
