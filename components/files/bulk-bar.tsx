'use client';

import { RotateCcw, Send, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { requeueFiles } from '@/app/actions/files';
import { useAction } from '@/components/data/use-action';
import { useNow } from '@/components/data/use-now';
import { useRead } from '@/components/data/use-read';
import { bottomBar } from '@/components/ui/bottom-bar';
import { Button, IconButton } from '@/components/ui/button';
import type { InputOf } from '@/lib/model/contract';
import type { FileView } from '@/lib/model/contract/files';
import { DeleteSelected, totalOf } from './delete-selected';
import type { FileSelection } from './use-file-selection';
import { useSendByHand } from './use-send-by-hand';

type BulkBarProps = {
  filter: InputOf<'requeueFiles'>;
  shown: FileView[];
  selection: FileSelection;
  hasMorePages: boolean;
};

export function BulkBar({ filter, shown, selection, hasMorePages }: BulkBarProps): ReactNode {
  const t = useTranslations('files');
  const now = useNow();
  const { portId } = filter;
  const { marked, createdUntil, clear } = selection;
  const sending = useSendByHand(portId, clear);
  const requeue = useAction(requeueFiles, { success: (done) => t('actions.requeued', done), onSuccess: clear });

  const ids = marked.map(({ id }) => id);
  const matching = { ...filter, match: 'broad', createdUntil } as const;
  const target = createdUntil ? { ...matching, exceptFileIds: ids } : { portId, fileIds: ids };
  const matches = useRead('countFiles', matching, { enabled: Boolean(createdUntil) }).data;
  const unsentIds = createdUntil ? [] : marked.filter(({ status }) => status === 'unsent').map(({ id }) => id);
  const holdsErrors = createdUntil ? Boolean(matches?.error) : marked.some(({ status }) => status === 'error');

  function summary(): string {
    if (!createdUntil)
      return t('bulk.selected', { count: ids.length, elsewhere: ids.length - shown.filter(selection.has).length });
    if (!matches) return t('bulk.counting');
    return t('bulk.matchingSelected', { count: Math.max(0, totalOf(matches) - ids.length), except: ids.length });
  }

  return (
    <section
      aria-label={t('bulk.label')}
      className={`${bottomBar} flex flex-wrap items-center gap-2 bg-accent-soft py-2`}
    >
      <p role="status" className="font-medium">
        {summary()}
      </p>
      {hasMorePages && !createdUntil && (
        <button type="button" className="link" onClick={() => selection.selectMatching(now)}>
          {t('bulk.selectMatching')}
        </button>
      )}
      <div className="ml-auto flex flex-wrap items-center gap-2">
        {unsentIds.length > 0 && (
          <Button size="sm" icon={Send} isPending={sending.isRunning} onClick={() => sending.start(unsentIds)}>
            {t('bulk.send')}
          </Button>
        )}
        {holdsErrors && (
          <Button size="sm" icon={RotateCcw} isPending={requeue.isPending} onClick={() => requeue.run(target)}>
            {t('actions.requeue')}
          </Button>
        )}
        <DeleteSelected target={target} selection={selection} />
        <IconButton label={t('bulk.clear')} icon={X} onClick={clear} />
      </div>
      {sending.dialog}
    </section>
  );
}
