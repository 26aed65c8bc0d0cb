import type { ReactNode } from 'react';
import { Area, Bar, CartesianGrid, ComposedChart, Tooltip, XAxis, YAxis } from 'recharts';
import { useFormatter, useTranslations } from 'use-intl';
import { useWords } from '@/components/ui/use-words';
import type { OutputOf } from '@/lib/model/contract';

type Points = OutputOf<'getHistory'>['points'];

const tick = { fill: 'var(--color-muted)', fontSize: 11 };
const tooltipStyle = {
  background: 'var(--color-surface)',
  borderColor: 'var(--color-line-strong)',
  borderRadius: 8,
  fontSize: 12,
};
/** Failures are striped, so that colour is not all that tells them from files sent. */
const fills = { sent: 'var(--color-accent)', failed: 'url(#stripes)' };

function Chart({
  title,
  legend,
  points,
  children,
}: {
  title: string;
  legend: ReactNode;
  points: Points;
  children: ReactNode;
}): ReactNode {
  const format = useFormatter();
  const { time, number } = useWords();
  const spansDays = points.length > 48;
  const ticks = points.map(({ at }) => at).filter((at) => new Date(at).getHours() % (spansDays ? 24 : 4) === 0);
  const tickText = (at: string): string =>
    format.dateTime(
      new Date(at),
      spansDays ? { month: 'short', day: 'numeric' } : { timeStyle: 'short', hourCycle: 'h23' },
    );
  return (
    <div className="min-w-0 p-4 pb-2">
      <div className="mb-3 flex flex-wrap items-baseline justify-between gap-x-4 gap-y-1">
        <h3 className="font-medium">{title}</h3>
        <p className="flex items-center gap-3 text-muted text-xs tabular-nums">{legend}</p>
      </div>
      <ComposedChart
        responsive
        width="100%"
        height={184}
        data={points}
        aria-label={title}
        barCategoryGap="15%"
        margin={{ top: 6, right: 16 }}
      >
        <CartesianGrid vertical={false} stroke="var(--color-line)" />
        <XAxis
          dataKey="at"
          ticks={ticks}
          tickFormatter={tickText}
          tick={tick}
          tickLine={false}
          stroke="var(--color-line-strong)"
        />
        <YAxis
          width={44}
          allowDecimals={false}
          domain={[0, 'auto']}
          tickFormatter={(value) => format.number(value, { notation: 'compact' })}
          tick={tick}
          tickLine={false}
          axisLine={false}
        />
        <Tooltip
          isAnimationActive={false}
          cursor={{ stroke: 'var(--color-line-strong)' }}
          contentStyle={tooltipStyle}
          itemStyle={{ color: 'var(--color-ink)', padding: 0 }}
          labelFormatter={(at) => time(String(at), 'minutes')}
          formatter={(value) => number(Number(value))}
          separator=": "
        />
        {children}
      </ComposedChart>
    </div>
  );
}

export function Charts({ points }: { points: Points }): ReactNode {
  const t = useTranslations('dashboard.history');
  const { number } = useWords();
  const series = ['sent', 'failed'] as const;
  const totals = series.map((name) => (
    <span key={name} className="flex items-center gap-1.5">
      <svg aria-hidden="true" className="size-2.5 rounded-xs">
        <rect width="10" height="10" fill={fills[name]} />
      </svg>
      {t(name)} {number(points.reduce((sum, point) => sum + point[name], 0))}
    </span>
  ));
  const peak = Math.max(0, ...points.map(({ peakBacklog }) => peakBacklog));
  return (
    <div className="grid max-md:divide-y md:grid-cols-2 md:divide-x">
      <Chart title={t('transfers')} legend={totals} points={points}>
        <defs>
          <pattern id="stripes" width="4" height="4" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
            <rect width="4" height="4" fill="var(--color-danger-soft)" />
            <rect width="2.5" height="4" fill="var(--color-danger)" />
          </pattern>
        </defs>
        {series.map((name) => (
          <Bar key={name} dataKey={name} name={t(name)} stackId="tries" fill={fills[name]} isAnimationActive={false} />
        ))}
      </Chart>
      <Chart
        title={t('backlog')}
        legend={t('backlogSummary', { now: points.at(-1)?.backlog ?? 0, peak })}
        points={points}
      >
        <Area
          dataKey="peakBacklog"
          name={t('unsent')}
          stroke="var(--color-warning)"
          strokeWidth={1.5}
          fill="var(--color-warning)"
          fillOpacity={0.12}
          isAnimationActive={false}
        />
      </Chart>
    </div>
  );
}
