import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { downloadUrl } from '@/components/data/read';
import { type ItemOf, usePagedRead } from '@/components/data/use-paged-read';
import { AgentName } from '@/components/ui/agent-name';
import { LogCard, useSharedFilter } from './log-card';
import type { Column } from './log-table';

function ActionAndFiles({ row: { message, files } }: { row: ItemOf<'listAuditLog'> }): ReactNode {
  const t = useTranslations('activity');
  if (files.length === 0) return message;
  return (
    <>
      {message}
      <details className="mt-0.5 text-muted text-xs">
        <summary className="w-fit cursor-pointer py-1">{t('everyFile')}</summary>
        <p className="whitespace-pre-line">{files.map(({ id, name }) => `${name} (${id})`).join('\n')}</p>
      </details>
    </>
  );
}

export function AuditLog(): ReactNode {
  const t = useTranslations('activity.columns');
  const filter = useSharedFilter();
  const list = usePagedRead('listAuditLog', filter);
  const columns: Column<ItemOf<'listAuditLog'>>[] = [
    { heading: t('action'), isWide: true, cell: (row) => <ActionAndFiles row={row} /> },
    { heading: t('by'), cell: ({ by }) => <AgentName agent={by} /> },
  ];
  return <LogCard log="audit" list={list} columns={columns} csvHref={downloadUrl('exportAuditLog', filter)} />;
}
