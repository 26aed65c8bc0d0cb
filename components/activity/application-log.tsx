import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { downloadUrl } from '@/components/data/read';
import { type ItemOf, usePagedRead } from '@/components/data/use-paged-read';
import { useUrlState } from '@/components/data/use-url-state';
import { Badge } from '@/components/ui/badge';
import { toneIcons } from '@/components/ui/tone';
import { logLevels } from '@/lib/model/log-entry';
import { ChoiceFilter } from './choice-filter';
import { LogCard, useSharedFilter } from './log-card';
import { CauseDetail, type Column } from './log-table';

const tones = { info: 'neutral', warning: 'warning', error: 'danger' } as const;

export function ApplicationLog(): ReactNode {
  const t = useTranslations('activity');
  const [own, setOwn] = useUrlState({ level: logLevels });
  const filter = { ...useSharedFilter(), ...own };
  const list = usePagedRead('listApplicationLog', filter);
  const columns: Column<ItemOf<'listApplicationLog'>>[] = [
    {
      heading: t('columns.level'),
      cell: ({ level }) => (
        <Badge tone={tones[level]} icon={toneIcons[tones[level]]}>
          {t(`levels.${level}`)}
        </Badge>
      ),
    },
    {
      heading: t('columns.message'),
      isWide: true,
      cell: ({ message, cause }) => (
        <>
          {message}
          {cause && !message.includes(cause.message) && <p className="mt-0.5 text-muted">{cause.message}</p>}
          <CauseDetail cause={cause} />
        </>
      ),
    },
    { heading: t('columns.instance'), cell: ({ instance }) => instance },
  ];
  return (
    <LogCard log="application" list={list} columns={columns} csvHref={downloadUrl('exportApplicationLog', filter)}>
      <ChoiceFilter
        label={t('columns.level')}
        anyLabel={t('anyLevel')}
        choices={logLevels}
        nameOf={(level) => t(`levels.${level}`)}
        value={own.level}
        onChange={(level) => setOwn({ level })}
      />
    </LogCard>
  );
}
