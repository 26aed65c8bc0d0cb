'use client';

import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { skipExistingFiles } from '@/app/actions/runs';
import { usePartnerCheck } from '@/components/data/use-partner-check';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { Notice } from '@/components/ui/notice';
import type { PortView } from '@/lib/model/contract/port-view';
import { hasSetting } from '@/lib/model/port-types';
import { useManualRun } from './use-manual-run';

export function SkipExisting({ port: { id, type } }: { port: PortView }): ReactNode {
  const t = useTranslations('automation.receive');
  const [question, setQuestion] = useState<{ count?: number; failure?: string }>();
  const counting = usePartnerCheck('countSourceFiles', { inline: true });
  const run = useManualRun(skipExistingFiles);

  async function ask(): Promise<void> {
    setQuestion({});
    const source = hasSetting(type, 'receivePath') && (await counting.run({ id }));
    if (!source) return;
    setQuestion(
      source.ok
        ? { count: source.value.files?.count, failure: source.value.cause?.message }
        : { failure: source.error.message },
    );
  }

  function close(): void {
    counting.cancel();
    setQuestion(undefined);
  }

  return (
    <div className="col-span-full flex flex-wrap items-center gap-x-3 gap-y-1.5">
      <Button size="sm" isPending={run.isRunning} onClick={ask}>
        {t('skip')}
      </Button>
      <p className="text-muted text-xs">{t('skipHint')}</p>
      {question && (
        <ConfirmDialog
          open
          onOpenChange={close}
          variant="primary"
          title={t('skipTitle')}
          description={t('skipText')}
          confirmLabel={t('skipSubmit')}
          canConfirm={!counting.isPending}
          onConfirm={() => run.start({ portId: id })}
        >
          {counting.isPending && <p className="text-muted">{t('first.lookingTitle')}</p>}
          {question.count !== undefined && <Notice title={t('first.title', { count: question.count })} />}
          {question.failure && (
            <Notice tone="danger" title={t('first.unknownTitle')}>
              {question.failure}
            </Notice>
          )}
        </ConfirmDialog>
      )}
    </div>
  );
}
