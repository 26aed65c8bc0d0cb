'use client';

import { SlidersHorizontal } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useRead } from '@/components/data/use-read';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Menu, MenuCheckbox } from '@/components/ui/menu';
import { PageHeader } from '@/components/ui/page-header';
import { EmptyState, Loaded } from '@/components/ui/states';
import { History } from './history';
import { MetricTiles } from './metric-tiles';
import { NeedsAttention } from './needs-attention';
import { PortsInBackoff } from './ports-in-backoff';
import { SamplePorts } from './sample-ports';
import { useWidgets, widgets } from './use-widgets';
import { Welcome } from './welcome';

export function Dashboard(): ReactNode {
  const t = useTranslations('dashboard');
  const query = useRead('getKeyMetrics', {});
  const { shown, setShown } = useWidgets();
  return (
    <>
      <PageHeader title={useTranslations('shell.nav')('dashboard')} />
      {query.data?.ports.total !== 0 && <NeedsAttention failing={query.data?.ports.failing ?? 0} />}
      {query.data?.ports.total === 0 ? <Welcome /> : <SamplePorts />}
      <section aria-labelledby="key-metrics" className="flex flex-col gap-3">
        <div className="flex items-center justify-between">
          <h2 id="key-metrics" className="font-semibold text-base">
            {t('keyMetrics')}
          </h2>
          <Menu
            trigger={
              <Button size="sm" icon={SlidersHorizontal}>
                {t('chooseWidgets')}
              </Button>
            }
          >
            {widgets.map((widget) => (
              <MenuCheckbox
                key={widget}
                checked={shown.includes(widget)}
                onCheckedChange={(isShown) => setShown(widget, isShown)}
              >
                {t(`widgets.${widget}`)}
              </MenuCheckbox>
            ))}
          </Menu>
        </div>
        <Loaded query={query} rows={6}>
          {(metrics) => (
            <>
              <MetricTiles metrics={metrics} shown={shown} />
              {shown.includes('backoff') && <PortsInBackoff counts={metrics.ports} />}
              {shown.includes('history') && metrics.ports.total > 0 && <History />}
              {shown.length === 0 && (
                <Card>
                  <EmptyState icon={SlidersHorizontal} title={t('noWidgets')} description={t('noWidgetsText')} />
                </Card>
              )}
            </>
          )}
        </Loaded>
      </section>
    </>
  );
}
