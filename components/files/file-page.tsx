'use client';

import { Clock, FileX } from 'lucide-react';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { As2Receipt } from '@/components/as2/as2-receipt';
import { CauseText } from '@/components/backoff/cause-text';
import { useHasRole } from '@/components/data/current-user';
import { isMissing } from '@/components/data/is-missing';
import { useRead } from '@/components/data/use-read';
import { Card } from '@/components/ui/card';
import { Notice } from '@/components/ui/notice';
import { PageHeader } from '@/components/ui/page-header';
import { portPath } from '@/components/ui/port-link';
import { EmptyState, Loaded } from '@/components/ui/states';
import { FileButtons } from './file-actions';
import { FileJourney } from './file-journey';
import { FileRecord } from './file-record';
import { FileStatusBadge, UnroutedBadge, WaitingReason } from './file-status';
import { FileTries } from './file-tries';

export function FilePage({ id }: { id: string }): ReactNode {
  const t = useTranslations('files');
  const router = useRouter();
  const mayOperate = useHasRole('operator');
  const query = useRead('getFile', { id });
  const file = isMissing(query.error) ? undefined : query.data;
  const parent = { href: '/files', label: t('title') };

  if (!file) {
    return (
      <>
        <PageHeader title={t('page.title')} parent={parent} />
        <Card>
          {isMissing(query.error) ? (
            <EmptyState icon={FileX} title={t('page.missingTitle')} description={t('page.missingText')} />
          ) : (
            <Loaded query={query}>{() => null}</Loaded>
          )}
        </Card>
      </>
    );
  }

  return (
    <>
      <PageHeader
        title={file.name}
        parent={parent}
        aside={
          <>
            <FileStatusBadge status={file.status} />
            {file.unrouted && <UnroutedBadge />}
          </>
        }
        actions={mayOperate && <FileButtons file={file} onDeleted={() => router.replace(portPath(file.portId))} />}
      />
      {file.waiting && (
        <Notice icon={Clock}>
          <WaitingReason waiting={file.waiting} />
        </Notice>
      )}
      {file.cause && (
        <Notice tone={file.status === 'error' ? 'danger' : 'warning'}>
          <CauseText cause={file.cause} />
        </Notice>
      )}
      {file.possibleDuplicate && (
        <Notice tone="warning" title={t('page.duplicate')}>
          {t('page.duplicateText')}
        </Notice>
      )}
      {!file.hasContent && file.status !== 'error' && <Notice>{t('page.noContent')}</Notice>}
      <div className="grid items-start gap-4 xl:grid-cols-[3fr_2fr]">
        <FileRecord file={file} />
        <div className="grid min-w-0 gap-4">
          {file.as2 && <As2Receipt file={file} message={file.as2} />}
          <FileJourney file={file} />
          <FileTries file={file} />
        </div>
      </div>
    </>
  );
}
