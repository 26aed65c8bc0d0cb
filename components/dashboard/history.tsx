import dynamic from 'next/dynamic';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useRead } from '@/components/data/use-read';
import { useUrlState } from '@/components/data/use-url-state';
import { Card } from '@/components/ui/card';
import { Loaded, LoadingState } from '@/components/ui/states';

const ranges = ['24h', '7d'] as const;
const loadingRows = 7;

/** The chart library is the console's largest part, so the page does not wait for it. */
const Charts = dynamic(() => import('./charts').then((module) => module.Charts), {
  ssr: false,
  loading: () => <LoadingState rows={loadingRows} />,
});

export function History(): ReactNode {
  const t = useTranslations('dashboard');
  const [{ range = '24h' }, setUrl] = useUrlState({ range: ranges });
  const query = useRead('getHistory', { range }, { keepPrevious: true });
  const actions = (
    <div className="flex rounded-md bg-subtle p-0.5">
      {ranges.map((choice) => (
        <button
          key={choice}
          type="button"
          aria-pressed={choice === range}
          onClick={() => setUrl({ range: choice })}
          className="h-6 rounded-sm px-2.5 font-medium text-muted text-xs aria-pressed:bg-surface aria-pressed:text-ink aria-pressed:shadow-xs"
        >
          {t(`history.${choice}`)}
        </button>
      ))}
    </div>
  );
  return (
    <Card title={t('widgets.history')} actions={actions}>
      <Loaded query={query} rows={loadingRows}>
        {({ points }) => <Charts points={points} />}
      </Loaded>
    </Card>
  );
}
