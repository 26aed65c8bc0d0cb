'use client';

import Link from 'next/link';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { resultLooks } from '@/components/automation/result-looks';
import { usePagedRead } from '@/components/data/use-paged-read';
import { AgentName } from '@/components/ui/agent-name';
import { Card } from '@/components/ui/card';
import { Pager } from '@/components/ui/pager';
import { portPath } from '@/components/ui/port-link';
import { Loaded } from '@/components/ui/states';
import { Time } from '@/components/ui/time';
import { TimelineItem } from '@/components/ui/timeline-item';
import type { FileView } from '@/lib/model/contract/files';

export function FileTries({ file }: { file: FileView }): ReactNode {
  const t = useTranslations();
  const { query, paging } = usePagedRead('listTransactionLog', { fileId: file.id }, 20);
  const link = (text: ReactNode): ReactNode => (
    <Link href={portPath(file.portId, 'history')} className="link underline">
      {text}
    </Link>
  );
  return (
    <Card title={t('files.page.tries')}>
      <Loaded query={query} rows={2}>
        {({ items }) =>
          items.length === 0 ? (
            <p className="p-4 text-muted">{t.rich('files.page.noTries', { link })}</p>
          ) : (
            <ol className="px-4 pt-4">
              {items.map(({ id, at, result, cause, by, instance }) => (
                <TimelineItem
                  key={id}
                  {...resultLooks[result]}
                  title={t(`automation.results.${result}`)}
                  when={<Time at={at} />}
                >
                  {cause && <p>{cause.message}</p>}
                  {cause?.detail && <samp className="block text-muted text-xs">{cause.detail}</samp>}
                  <p className="text-muted text-xs">
                    <AgentName agent={by} /> · {t('files.page.instance', { instance })}
                  </p>
                </TimelineItem>
              ))}
            </ol>
          )
        }
      </Loaded>
      <Pager paging={paging} />
    </Card>
  );
}
