'use client';

import { RotateCcw, Send, Trash2, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { deleteFiles, requeueFiles } from '@/app/actions/files';
import { sendFiles } from '@/app/actions/runs';
import { useManualRun } from '@/components/automation/use-manual-run';
import { useAction } from '@/components/data/use-action';
import { useNow } from '@/components/data/use-now';
import { bottomBar } from '@/components/ui/bottom-bar';
import { Button, IconButton } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import type { InputOf } from '@/lib/model/contract';
import type { FileView } from '@/lib/model/contract/files';
import type { FileSelection } from './use-file-selection';

type BulkBarProps = {
  filter: InputOf<'deleteFiles'>;
  shown: FileView[];
  selection: FileSelection;
  hasMorePages: boolean;
};

export function BulkBar({ filter, shown, selection, hasMorePages }: BulkBarProps): ReactNode {
  const t = useTranslations('files');
  const now = useNow();
  const [isAsking, setIsAsking] = useState(false);
  const clear = (): void => selection.select([]);
  const sending = useManualRun(sendFiles);
  const requeue = useAction(requeueFiles, { success: (done) => t('actions.requeued', done), onSuccess: clear });
  const remove = useAction(deleteFiles, { success: (done) => t('actions.deleted', done), onSuccess: clear });

  const { portId } = filter;
  const { ids, matchingUntil } = selection;
  const count = ids.length;
  const target = matchingUntil
    ? { ...filter, until: filter.until && filter.until < matchingUntil ? filter.until : matchingUntil }
    : { portId, fileIds: ids };
  const selected = shown.filter(({ id }) => ids.includes(id));
  const unsentIds = selected.filter(({ status }) => status === 'unsent').map(({ id }) => id);
  const mayHoldErrors = matchingUntil
    ? (filter.status ?? 'error') === 'error'
    : selected.some(({ status }) => status === 'error');

  return (
    <section
      aria-label={t('bulk.label')}
      className={`${bottomBar} flex flex-wrap items-center gap-2 bg-accent-soft py-2`}
    >
      <p role="status" className="font-medium">
        {matchingUntil ? t('bulk.allSelected') : t('bulk.selected', { count })}
      </p>
      {hasMorePages && !matchingUntil && (
        <button type="button" className="link" onClick={() => selection.selectMatching(now)}>
          {t('bulk.selectMatching')}
        </button>
      )}
      <div className="ml-auto flex flex-wrap items-center gap-2">
        {!matchingUntil && unsentIds.length > 0 && (
          <Button
            size="sm"
            icon={Send}
            isPending={sending.isRunning}
            onClick={() => sending.start({ portId, fileIds: unsentIds })}
          >
            {t('bulk.send')}
          </Button>
        )}
        {mayHoldErrors && (
          <Button size="sm" icon={RotateCcw} isPending={requeue.isPending} onClick={() => requeue.run(target)}>
            {t('actions.requeue')}
          </Button>
        )}
        <Button size="sm" icon={Trash2} onClick={() => setIsAsking(true)}>
          {t('actions.delete')}
        </Button>
        <IconButton label={t('bulk.clear')} icon={X} onClick={clear} />
      </div>
      <ConfirmDialog
        open={isAsking}
        onOpenChange={setIsAsking}
        title={matchingUntil ? t('bulk.deleteMatchingTitle') : t('bulk.deleteTitle', { count })}
        description={t('bulk.deleteText')}
        confirmLabel={t('actions.deleteSubmit')}
        onConfirm={() => remove.run(target)}
      />
    </section>
  );
}
