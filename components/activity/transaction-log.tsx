import Link from 'next/link';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { downloadUrl } from '@/components/data/read';
import { type ItemOf, usePagedRead } from '@/components/data/use-paged-read';
import { useUrlState } from '@/components/data/use-url-state';
import { AgentName } from '@/components/ui/agent-name';
import { Badge } from '@/components/ui/badge';
import { toneIcons } from '@/components/ui/tone';
import { ChoiceFilter } from './choice-filter';
import { LogCard, useSharedFilter } from './log-card';
import { CauseDetail, type Column } from './log-table';

type Row = ItemOf<'listTransactionLog'>;

const ownFilters = { direction: ['send', 'receive'], result: ['success', 'failed'] } as const;
const tones = { success: 'success', failed: 'danger' } as const;

function FileAndCause({ fileId, fileName, cause }: Row): ReactNode {
  return (
    <>
      {fileId ? (
        <Link href={`/files/${fileId}`} prefetch={false} className="link">
          {fileName ?? fileId}
        </Link>
      ) : (
        fileName
      )}
      {cause && <p>{cause.message}</p>}
      <CauseDetail cause={cause} />
    </>
  );
}

export function TransactionLog(): ReactNode {
  const t = useTranslations('activity');
  const [own, setOwn] = useUrlState(ownFilters);
  const filter = { ...useSharedFilter(), ...own };
  const list = usePagedRead('listTransactionLog', filter);
  const columns: Column<Row>[] = [
    { heading: t('columns.direction'), cell: ({ direction }) => t(`directions.${direction}`) },
    {
      heading: t('columns.result'),
      cell: ({ result }) => (
        <Badge tone={tones[result]} icon={toneIcons[tones[result]]}>
          {t(`results.${result}`)}
        </Badge>
      ),
    },
    { heading: t('columns.fileAndCause'), isWide: true, cell: FileAndCause },
    { heading: t('columns.by'), cell: ({ by }) => <AgentName agent={by} /> },
    { heading: t('columns.instance'), cell: ({ instance }) => instance },
  ];
  return (
    <LogCard log="transactions" list={list} columns={columns} csvHref={downloadUrl('exportTransactionLog', filter)}>
      <ChoiceFilter
        label={t('columns.direction')}
        anyLabel={t('anyDirection')}
        choices={ownFilters.direction}
        nameOf={(direction) => t(`directions.${direction}`)}
        value={own.direction}
        onChange={(direction) => setOwn({ direction })}
      />
      <ChoiceFilter
        label={t('columns.result')}
        anyLabel={t('anyResult')}
        choices={ownFilters.result}
        nameOf={(result) => t(`results.${result}`)}
        value={own.result}
        onChange={(result) => setOwn({ result })}
      />
    </LogCard>
  );
}
