'use client';

import { Cable, Download, Plus, SearchX } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useHasRole } from '@/components/data/current-user';
import { usePagedRead } from '@/components/data/use-paged-read';
import { useRead } from '@/components/data/use-read';
import { useUrlState } from '@/components/data/use-url-state';
import { Button } from '@/components/ui/button';
import { Card, CardToolbar } from '@/components/ui/card';
import { Notice } from '@/components/ui/notice';
import { PageHeader } from '@/components/ui/page-header';
import { Pager } from '@/components/ui/pager';
import { SearchInput } from '@/components/ui/search-input';
import { Select } from '@/components/ui/select';
import { EmptyState, Loaded } from '@/components/ui/states';
import { SteadyRows } from '@/components/ui/steady-rows';
import { portTypeSchema } from '@/lib/model/port-types';
import { ImportPorts } from './import-ports';
import { PortTable } from './port-table';
import { useExportPorts } from './use-export-ports';

const states = ['paused', 'failing', 'incomplete', 'held', 'running', 'idle'] as const;

export function PortList(): ReactNode {
  const t = useTranslations('ports');
  const common = useTranslations('common');
  const mayOperate = useHasRole('operator');
  const exporting = useExportPorts();
  const [filter, setFilter] = useUrlState({
    search: 'text',
    state: states,
    type: portTypeSchema.options,
    group: 'text',
  });
  const { query, paging } = usePagedRead('listPorts', filter);

  const empty =
    Object.keys(filter).length > 0 ? (
      <EmptyState icon={SearchX} title={t('list.noMatchTitle')} description={t('list.noMatchText')}>
        <Button onClick={() => setFilter({ search: '', state: '', type: '', group: '' })}>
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
          mayOperate && (
            <>
              <ImportPorts />
              <Button icon={Download} isPending={exporting.isPending} onClick={() => exporting.run(null)}>
                {t('export.all')}
              </Button>
              <Button asChild variant="primary" icon={Plus}>
                <Link href="/ports?new=1">{t('create.open')}</Link>
              </Button>
            </>
          )
        }
      />
      {filter.group && <GroupNotice id={filter.group} onClear={() => setFilter({ group: '' })} />}
      <Card>
        <CardToolbar>
          <SearchInput
            label={t('list.search')}
            className="w-full sm:w-80"
            value={filter.search}
            onChange={(search) => setFilter({ search })}
          />
          <Select
            aria-label={t('list.state')}
            className="max-sm:flex-1"
            value={filter.state ?? ''}
            onChange={(event) => setFilter({ state: event.target.value })}
          >
            <option value="">{t('list.anyState')}</option>
            {states.map((state) => (
              <option key={state} value={state}>
                {t(`list.states.${state}`)}
              </option>
            ))}
          </Select>
          <Select
            aria-label={t('list.type')}
            className="max-sm:flex-1"
            value={filter.type ?? ''}
            onChange={(event) => setFilter({ type: event.target.value })}
          >
            <option value="">{t('list.anyType')}</option>
            {portTypeSchema.options.map((type) => (
              <option key={type} value={type}>
                {t(`types.${type}`)}
              </option>
            ))}
          </Select>
        </CardToolbar>
        <Loaded query={query}>
          {({ items }) => (
            <SteadyRows rows={items}>
              {(ports) => (ports.length > 0 ? <PortTable ports={ports} listed={items} /> : empty)}
            </SteadyRows>
          )}
        </Loaded>
        <Pager paging={paging} />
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
