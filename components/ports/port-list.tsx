'use client';

import { Cable, Download, Plus, SearchX, Waypoints } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useHasRole } from '@/components/data/current-user';
import { usePagedRead } from '@/components/data/use-paged-read';
import { useRead } from '@/components/data/use-read';
import { useUrlState } from '@/components/data/use-url-state';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Notice } from '@/components/ui/notice';
import { PageHeader } from '@/components/ui/page-header';
import { Pager } from '@/components/ui/pager';
import { EmptyState, Loaded } from '@/components/ui/states';
import { SteadyRows } from '@/components/ui/steady-rows';
import { ImportPorts } from './import-ports';
import { filterShape, PortFilters } from './list/port-filters';
import { SelectionBar } from './list/selection-bar';
import { usePortSelection } from './list/use-port-selection';
import { PortTable } from './port-table';
import { useExportPorts } from './use-export-ports';

export function PortList(): ReactNode {
  const t = useTranslations('ports');
  const mapTitle = useTranslations('routes.map')('title');
  const common = useTranslations('common');
  const mayOperate = useHasRole('operator');
  const exporting = useExportPorts();
  const [filter, setFilter] = useUrlState(filterShape);
  const selection = usePortSelection(filter);
  const { query, paging } = usePagedRead('listPorts', { ...filter, order: 'partner' });

  const empty =
    Object.keys(filter).length > 0 ? (
      <EmptyState icon={SearchX} title={t('list.noMatchTitle')} description={t('list.noMatchText')}>
        <Button onClick={() => setFilter(Object.fromEntries(Object.keys(filter).map((name) => [name, ''])))}>
          {common('clearFilters')}
        </Button>
      </EmptyState>
    ) : (
      <EmptyState icon={Cable} title={t('list.emptyTitle')} description={t('list.emptyText')} />
    );

  return (
    <>
      <PageHeader
        title={t('title')}
        description={t('subtitle')}
        actions={
          <>
            <Button asChild icon={Waypoints}>
              <Link href="/flow">{mapTitle}</Link>
            </Button>
            {mayOperate && (
              <>
                <ImportPorts />
                <Button icon={Download} isPending={exporting.isPending} onClick={() => exporting.run(null)}>
                  {t('export.all')}
                </Button>
                <Button asChild variant="primary" icon={Plus}>
                  <Link href="/ports?new=1">{t('create.open')}</Link>
                </Button>
              </>
            )}
          </>
        }
      />
      {filter.group && <GroupNotice id={filter.group} onClear={() => setFilter({ group: '' })} />}
      <Card>
        <PortFilters filter={filter} onChange={setFilter} />
        <Loaded query={query}>
          {({ items }) => (
            <SteadyRows rows={items}>
              {(ports) => (ports.length > 0 ? <PortTable ports={ports} listed={items} selection={selection} /> : empty)}
            </SteadyRows>
          )}
        </Loaded>
        <Pager paging={paging} />
        {selection.ids.length > 0 && (
          <SelectionBar
            filter={filter}
            selection={selection}
            hasMorePages={Boolean(paging.next ?? paging.previous)}
            hasHolds={query.data?.items.some(({ status }) => status.hold) ?? false}
          />
        )}
      </Card>
    </>
  );
}

function GroupNotice({ id, onClear }: { id: string; onClear(): void }): ReactNode {
  const t = useTranslations('dashboard.backoff');
  const group = useRead('listBackoffGroups', {}).data?.groups.find((other) => other.id === id);
  return (
    <Notice
      title={t('oneGroup')}
      actions={
        <Button size="sm" onClick={onClear}>
          {t('everyPort')}
        </Button>
      }
    >
      {group?.cause.message}
    </Notice>
  );
}
