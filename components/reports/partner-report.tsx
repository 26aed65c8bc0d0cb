'use client';

import { CircleCheck, Printer, SearchX } from 'lucide-react';
import { useSearchParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { useFormatter, useTimeZone, useTranslations } from 'use-intl';
import { useNow } from '@/components/data/use-now';
import { useRead } from '@/components/data/use-read';
import { useUrlState } from '@/components/data/use-url-state';
import { Button } from '@/components/ui/button';
import { PageHeader } from '@/components/ui/page-header';
import { PeriodFilter, periodOf } from '@/components/ui/period-filter';
import { SearchInput } from '@/components/ui/search-input';
import { Select } from '@/components/ui/select';
import { EmptyState, LoadingState } from '@/components/ui/states';
import { useIsHydrated } from '@/components/ui/use-is-hydrated';
import { FiguresTable, Summary } from './figures';
import { IncidentTable } from './incident-table';
import { daysOfPreset, presets } from './periods';
import { ReportCard } from './report-card';

const urlShape = {
  period: presets,
  from: 'text',
  until: 'text',
  partner: 'text',
  portId: 'text',
  search: 'text',
} as const;

type Period = { from?: string; until?: string };

/** Every partner, or with `partner` or `portId` in the address, a statement of that one. */
export function PartnerReport(): ReactNode {
  const t = useTranslations('reports');
  const [{ partner, portId }] = useUrlState(urlShape);
  const params = new URLSearchParams(useSearchParams());
  for (const name of ['partner', 'portId']) params.delete(name);
  const name = portId ?? partner;
  return (
    <>
      <PageHeader
        title={name ? t('titleOf', { name }) : t('title')}
        parent={name ? { href: `/reports?${params}`, label: t('partners') } : undefined}
        actions={
          <Button icon={Printer} className="print:hidden" onClick={() => print()}>
            {t('print')}
          </Button>
        }
      />
      {/* Only the browser has the viewer's days. */}
      {useIsHydrated() ? <Report /> : <LoadingState />}
    </>
  );
}

function Report(): ReactNode {
  const t = useTranslations('reports');
  const [url, setUrl] = useUrlState(urlShape);
  const { partner, portId, search } = url;
  const now = useNow(60_000);
  const preset = url.from || url.until ? undefined : (url.period ?? '30d');
  const days = preset ? daysOfPreset(preset, now) : { from: url.from, until: url.until };
  // An empty first date means from the beginning, where the operation would take the last 30 days.
  const { from = new Date(0).toISOString(), until } = periodOf(days);
  const filter = { from, until, partner, portId };
  const isOfOne = Boolean(partner || portId);
  const nothing = <EmptyState icon={SearchX} title={t('empty')} description={t('emptyText')} />;

  return (
    <>
      <div className="flex flex-wrap items-center gap-2 print:hidden">
        <Select
          aria-label={t('periods.label')}
          value={preset ?? ''}
          onChange={({ target: { value } }) => setUrl({ period: value, ...(value ? { from: '', until: '' } : days) })}
        >
          {[...presets, '' as const].map((choice) => (
            <option key={choice} value={choice}>
              {t(`periods.${choice || 'custom'}`)}
            </option>
          ))}
        </Select>
        <PeriodFilter value={days} onChange={(change) => setUrl({ period: '', ...days, ...change })} />
        {!isOfOne && <SearchInput label={t('search')} value={search} onChange={(search) => setUrl({ search })} />}
      </div>
      <CoveredPeriod from={from} until={until} />
      {isOfOne && (
        <ReportCard title={t('summary')} name="getPartnerReport" filter={filter} empty={nothing}>
          {([row]) => row && <Summary row={row} />}
        </ReportCard>
      )}
      {!portId && (
        <ReportCard
          title={t(partner ? 'ports' : 'partners')}
          name="getPartnerReport"
          filter={{ ...filter, search, byPort: Boolean(partner) }}
          empty={nothing}
        >
          {(rows) => <FiguresTable rows={rows} of={partner ? 'port' : 'partner'} />}
        </ReportCard>
      )}
      {!search && (
        <ReportCard
          title={t('incidents')}
          name="listIncidents"
          filter={filter}
          empty={<EmptyState icon={CircleCheck} title={t('noIncidents')} />}
        >
          {(incidents) => <IncidentTable incidents={incidents} />}
        </ReportCard>
      )}
      <p className="max-w-3xl text-muted text-xs">{t('method')}</p>
    </>
  );
}

/** What the figures are of, which ends now and begins no earlier than the records do. */
function CoveredPeriod(period: Period): ReactNode {
  const t = useTranslations('reports');
  const format = useFormatter();
  const timeZone = useTimeZone();
  const { data } = useRead('getPartnerReport', { ...period, limit: 1 }, { keepPrevious: true });
  const time = (at: string): string =>
    format.dateTime(new Date(at), { dateStyle: 'medium', timeStyle: 'short', hourCycle: 'h23' });
  return (
    <p className="min-h-5 text-muted">
      {data && `${t('period', { from: time(data.from), until: time(data.until) })} · ${timeZone}`}
    </p>
  );
}
