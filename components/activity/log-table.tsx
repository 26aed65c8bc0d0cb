import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { PortLink } from '@/components/ui/port-link';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import { Time } from '@/components/ui/time';
import type { CauseView } from '@/lib/model/cause';

export type LogRow = { id: number; at: string; portId: string | null };

/** The wide column takes the room that is left. */
export type Column<Row> = { heading: string; cell(row: Row): ReactNode; isWide?: boolean };

type LogTableProps<Row> = { label: string; columns: Column<Row>[]; rows: Row[] };

/** Starts with the time and the port. On a phone each row wraps, with its wide cell on a line of its own. */
export function LogTable<Row extends LogRow>({ label, columns, rows }: LogTableProps<Row>): ReactNode {
  const t = useTranslations('activity.columns');
  const all: Column<Row>[] = [
    { heading: t('time'), cell: ({ at }) => <Time at={at} /> },
    { heading: t('port'), cell: ({ portId }) => portId && <PortLink id={portId} /> },
    ...columns,
  ];
  return (
    <Table
      label={label}
      className="max-sm:[&_thead]:sr-only"
      head={all.map(({ heading }) => <Th key={heading}>{heading}</Th>)}
    >
      {rows.map((row) => (
        <Tr
          key={row.id}
          className="flex-wrap gap-x-3 gap-y-1 align-baseline max-sm:flex max-sm:px-4 max-sm:py-2.5 max-sm:first:border-t-0"
        >
          {all.map(({ heading, cell, isWide }) => (
            <Td
              key={heading}
              className={clsx(
                'max-sm:p-0! max-sm:empty:hidden',
                isWide ? 'wrap-anywhere w-full max-sm:order-last sm:min-w-64' : 'whitespace-nowrap text-muted',
              )}
            >
              {cell(row)}
            </Td>
          ))}
        </Tr>
      ))}
    </Table>
  );
}

/** The partner's or the system's own words. */
export function CauseDetail({ cause }: { cause: CauseView | null }): ReactNode {
  return (
    cause?.detail && (
      <code title={cause.detail} className="mt-0.5 line-clamp-2 text-muted text-xs">
        {cause.detail}
      </code>
    )
  );
}
