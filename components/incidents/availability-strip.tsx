'use client';

import { clsx } from 'clsx';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { useRead } from '@/components/data/use-read';
import { TimeAgo } from '@/components/ui/time';
import { useWords } from '@/components/ui/use-words';
import { availabilityDays } from '@/lib/model/contract/reports';
import type { Span } from '@/lib/model/spans';
import { type Day, daysOf } from './days';
import { usePercent } from './use-percent';

const longOutageMs = 3_600_000;

const spanOf = ({ from, until }: Record<keyof Span, string>): Span => ({
  from: Date.parse(from),
  until: Date.parse(until),
});

/** A day with downtime is also taller, for those who cannot tell the colours apart. */
function looksOf({ downtimeMs }: Day): string {
  if (downtimeMs === null) return 'h-3 bg-line';
  if (downtimeMs === 0) return 'h-3 bg-success/60';
  return downtimeMs < longOutageMs ? 'h-4 bg-warning' : 'h-5 bg-danger';
}

/** A port's last success, and a bar for each of its last 90 days. */
export function AvailabilityStrip({ portId }: { portId: string }): ReactNode {
  const t = useTranslations('incidents.availability');
  const common = useTranslations('common');
  const format = useFormatter();
  const { duration } = useWords();
  const percent = usePercent();
  const { data } = useRead('getAvailability', { portId });
  // Keeps its room, so that the tabs do not move when it loads.
  if (!data) return <div className="h-11 md:h-5" />;

  const days = daysOf(spanOf(data), data.downtime.map(spanOf), availabilityDays);
  const describe = ({ startsAt, downtimeMs }: Day): string =>
    t('day', {
      date: format.dateTime(startsAt, { month: 'short', day: 'numeric' }),
      downtime: downtimeMs === null ? 'unknown' : downtimeMs === 0 ? 'none' : duration(Math.ceil(downtimeMs / 1000)),
    });
  return (
    <section aria-label={t('title')} className="flex flex-wrap items-center justify-between gap-x-4 gap-y-1 text-xs">
      <p>
        <span className="mr-1.5 text-muted">{t('lastSuccess')}</span>
        {data.lastSuccessAt ? <TimeAgo at={data.lastSuccessAt} /> : common('never')}
      </p>
      <div
        role="img"
        aria-label={[
          t('strip', { days: availabilityDays }),
          ...days.filter((day) => day.downtimeMs).map(describe),
        ].join('; ')}
        className="flex h-5 items-center gap-px max-md:order-last max-md:w-full md:flex-1 lg:gap-0.5"
      >
        {days.map((day) => (
          <span key={day.startsAt} title={describe(day)} className={clsx('flex-1 rounded-xs', looksOf(day))} />
        ))}
      </div>
      <p className="flex h-5 items-center gap-1.5">
        <span className="text-muted">{t('strip', { days: availabilityDays })}</span>
        <Link
          href={`/reports?${new URLSearchParams({ portId, period: '90d' })}`}
          prefetch={false}
          title={t('report')}
          className="link tabular-nums"
        >
          {percent(data.availability)}
        </Link>
      </p>
    </section>
  );
}
