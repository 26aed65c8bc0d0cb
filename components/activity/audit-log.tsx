import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { csvUrl } from '@/components/data/read';
import { type ItemOf, usePagedRead } from '@/components/data/use-paged-read';
import { AgentName } from '@/components/ui/agent-name';
import { LogCard, useSharedFilter } from './log-card';
import type { Column } from './log-table';

export function AuditLog(): ReactNode {
  const t = useTranslations('activity.columns');
  const filter = useSharedFilter();
  const list = usePagedRead('listAuditLog', filter);
  const columns: Column<ItemOf<'listAuditLog'>>[] = [
    { heading: t('action'), isWide: true, cell: ({ message }) => message },
    { heading: t('by'), cell: ({ by }) => <AgentName agent={by} /> },
  ];
  return <LogCard log="audit" list={list} columns={columns} csvHref={csvUrl('exportAuditLog', filter)} />;
}
