import Link from 'next/link';
import { useSearchParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { usePercent } from '@/components/incidents/use-percent';
import { Fact, Facts } from '@/components/ui/facts';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import { useWords } from '@/components/ui/use-words';
import type { ReportRow } from '@/lib/model/contract/reports';

const figures = ['availability', 'downtime', 'incidents', 'sent', 'received', 'median', 'p95', 'deadlines'] as const;
const none = '–';

function useFigures(): (row: ReportRow) => Record<(typeof figures)[number], string> {
  const t = useTranslations('reports');
  const { duration, number } = useWords();
  const percent = usePercent();
  const delay = (seconds: number | null): string =>
    seconds === null ? none : seconds === 0 ? t('underSecond') : duration(seconds);
  return (row) => {
    const all = row.deadlinesMet + row.deadlinesMissed;
    return {
      availability: percent(row.availability),
      downtime: row.availability < 1 ? duration(row.downtimeSeconds) : none,
      incidents: number(row.incidents),
      sent: number(row.filesSent),
      received: number(row.filesReceived),
      median: delay(row.medianDelaySeconds),
      p95: delay(row.p95DelaySeconds),
      deadlines: all > 0 ? t('metOf', { met: row.deadlinesMet, all }) : none,
    };
  };
}

export function Summary({ row }: { row: ReportRow }): ReactNode {
  const t = useTranslations('reports.columns');
  const values = useFigures()(row);
  return (
    <Facts className="grid-cols-2 p-4 sm:grid-cols-4">
      {figures.map((figure) => (
        <Fact key={figure} label={t(figure)}>
          <span className="font-semibold text-lg tabular-nums">{values[figure]}</span>
        </Fact>
      ))}
    </Facts>
  );
}

/** Leads to the row's own report, for the same period. */
function RowLink({ row: { partner, portId } }: { row: ReportRow }): ReactNode {
  const params = new URLSearchParams(useSearchParams());
  for (const name of ['search', 'partner']) params.delete(name);
  params.set(portId ? 'portId' : 'partner', portId ?? partner);
  return (
    <Link href={`/reports?${params}`} prefetch={false} className="link wrap-anywhere">
      {portId ?? partner}
    </Link>
  );
}

export function FiguresTable({ rows, of }: { rows: ReportRow[]; of: 'partner' | 'port' }): ReactNode {
  const t = useTranslations('reports');
  const figuresOf = useFigures();
  return (
    <Table
      label={t(`${of}s`)}
      head={
        <>
          <Th>{t(`columns.${of}`)}</Th>
          {figures.map((figure) => (
            <Th key={figure} className="text-right">
              {t(`columns.${figure}`)}
            </Th>
          ))}
        </>
      }
    >
      {rows.map((row) => {
        const values = figuresOf(row);
        return (
          <Tr key={`${row.partner} ${row.portId}`}>
            <Td className="min-w-40 print:min-w-24">
              <RowLink row={row} />
              {of === 'partner' && (
                <span className="block text-muted text-xs">
                  {row.portId ? t('noPartner') : t('portCount', { count: row.ports })}
                </span>
              )}
            </Td>
            {figures.map((figure) => (
              <Td key={figure} className="whitespace-nowrap text-right tabular-nums">
                {values[figure]}
              </Td>
            ))}
          </Tr>
        );
      })}
    </Table>
  );
}
