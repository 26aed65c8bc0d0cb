import type { UseQueryResult } from '@tanstack/react-query';
import { Download, ScrollText, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Paging } from '@/components/data/use-paged-read';
import { useUrlState } from '@/components/data/use-url-state';
import { Button } from '@/components/ui/button';
import { Card, CardToolbar } from '@/components/ui/card';
import { Pager } from '@/components/ui/pager';
import { PeriodFilter, periodOf } from '@/components/ui/period-filter';
import { SearchInput } from '@/components/ui/search-input';
import { EmptyState, Loaded } from '@/components/ui/states';
import { useIsHydrated } from '@/components/ui/use-is-hydrated';
import { type Column, type LogRow, LogTable } from './log-table';
import { PortFilter } from './port-filter';

export const sharedFilters = { search: 'text', portId: 'text', from: 'text', until: 'text' } as const;
const everyFilter = { ...sharedFilters, level: 'text', direction: 'text', result: 'text' } as const;

/** The filters that all logs have, as their operations take them. */
export function useSharedFilter(): { search?: string; port?: string; from?: string; until?: string } {
  const [{ search, portId, ...days }] = useUrlState(sharedFilters);
  return { search, port: portId, ...periodOf(days) };
}

type LogCardProps<Row> = {
  log: 'application' | 'transactions' | 'audit';
  list: { query: UseQueryResult<{ items: Row[] }>; paging: Paging };
  columns: Column<Row>[];
  csvHref: string;
  /** This log's own filters. */
  children?: ReactNode;
};

export function LogCard<Row extends LogRow>({ log, list, columns, csvHref, children }: LogCardProps<Row>): ReactNode {
  const t = useTranslations();
  const [filter, setFilter] = useUrlState(everyFilter);
  // The server would write the link with the days of its own time zone, and React would leave it so.
  const isHydrated = useIsHydrated();
  const inUse = Object.keys(filter);
  const empty =
    inUse.length > 0 ? (
      <EmptyState icon={SearchX} title={t('activity.noMatch')} description={t('activity.noMatchText')}>
        <Button onClick={() => setFilter(Object.fromEntries(inUse.map((key) => [key, undefined])))}>
          {t('common.clearFilters')}
        </Button>
      </EmptyState>
    ) : (
      <EmptyState icon={ScrollText} title={t('activity.empty')} description={t('activity.emptyText')} />
    );
  return (
    <Card>
      <CardToolbar>
        <SearchInput
          label={t('activity.search')}
          value={filter.search}
          onChange={(search) => setFilter({ search })}
          className="min-w-36 flex-1 sm:max-w-64"
        />
        <PortFilter value={filter.portId} onChange={(portId) => setFilter({ portId })} />
        {children}
        <PeriodFilter value={filter} onChange={setFilter} />
        <Button icon={Download} className="ml-auto" asChild>
          <a href={isHydrated ? csvHref : undefined} download>
            {t('activity.exportCsv')}
          </a>
        </Button>
      </CardToolbar>
      <Loaded query={list.query} rows={8}>
        {({ items }) =>
          items.length === 0 ? empty : <LogTable label={t(`activity.logs.${log}`)} columns={columns} rows={items} />
        }
      </Loaded>
      <Pager paging={list.paging} />
    </Card>
  );
}
