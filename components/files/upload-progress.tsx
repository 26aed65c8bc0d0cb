'use client';

import { Upload } from 'lucide-react';
import { Progress } from 'radix-ui';
import { type ReactNode, useSyncExternalStore } from 'react';
import { useTranslations } from 'use-intl';
import { useCurrentPort } from '@/components/ports/current-port';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { useWords } from '@/components/ui/use-words';
import { subscribeToUploads, type UploadState, uploadQueueOf } from './upload-queue';

const mostFailuresShown = 8;

export function UploadProgress({ portId }: { portId: string }): ReactNode {
  return <UploadNotice portId={portId} isInbox={useCurrentPort().type === 'inbox'} />;
}

export function UploadNotice({ portId, isInbox }: { portId: string; isInbox: boolean }): ReactNode {
  const t = useTranslations('files.upload');
  const outcome = useTranslations(isInbox ? 'files.inboxUpload' : 'files.upload');
  const queue = uploadQueueOf(portId);
  const state = useSyncExternalStore(subscribeToUploads, queue.state, queue.state);
  const { active, failed, totalCount, queuedCount } = state;
  if (totalCount === 0) return null;

  if (active.length > 0) {
    return (
      <Notice
        tone="accent"
        icon={Upload}
        title={outcome('progress', { done: queuedCount, total: totalCount })}
        actions={
          <Button size="sm" onClick={() => queue.cancel()}>
            {t('cancel')}
          </Button>
        }
      >
        <Bar {...state} />
      </Notice>
    );
  }

  const counts = [
    queuedCount > 0 && outcome('done', { count: queuedCount }),
    failed.length > 0 && outcome('failed', { count: failed.length }),
  ];
  return (
    <Notice
      role="status"
      tone={failed.length > 0 ? 'danger' : 'success'}
      title={counts.filter(Boolean).join(' · ')}
      actions={
        <>
          {failed.length > 0 && (
            <Button size="sm" onClick={() => queue.retryFailed()}>
              {t('retry')}
            </Button>
          )}
          <Button size="sm" variant="ghost" onClick={() => queue.dismiss()}>
            {t('dismiss')}
          </Button>
        </>
      }
    >
      {failed.length > 0 && (
        <ul className="space-y-0.5 text-xs">
          {failed.slice(0, mostFailuresShown).map(({ key, file, refusal, isCancelled }) => (
            <li key={key}>
              <span className="mr-1 font-medium">{file.name}</span> {refusal ?? t(isCancelled ? 'cancelled' : 'broken')}
            </li>
          ))}
          {failed.length > mostFailuresShown && <li>{t('more', { count: failed.length - mostFailuresShown })}</li>}
        </ul>
      )}
    </Notice>
  );
}

function Bar({ active, endedBytes, totalBytes }: UploadState): ReactNode {
  const t = useTranslations('files.upload');
  const { bytes } = useWords();
  const sentBytes = active.reduce((sum, upload) => sum + upload.sentBytes, endedBytes);
  const percent = Math.floor((100 * sentBytes) / Math.max(totalBytes, 1));
  return (
    <>
      <Progress.Root
        aria-label={t('title')}
        value={percent}
        className="my-1.5 h-1.5 overflow-clip rounded-full bg-accent/20"
      >
        <Progress.Indicator className="h-full bg-accent transition-[width]" style={{ width: `${percent}%` }} />
      </Progress.Root>
      <p className="flex justify-between gap-4 text-muted text-xs">
        <span className="truncate">{active.map(({ file }) => file.name).join(', ')}</span>
        <span className="whitespace-nowrap tabular-nums">
          {bytes(sentBytes)} / {bytes(totalBytes)}
        </span>
      </p>
    </>
  );
}
