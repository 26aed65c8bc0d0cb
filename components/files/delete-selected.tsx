'use client';

import { Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { deleteFiles } from '@/app/actions/files';
import { previewFileDeletion } from '@/app/actions/previews';
import { useAction } from '@/components/data/use-action';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { Fact, Facts } from '@/components/ui/facts';
import { FormFailure } from '@/components/ui/notice';
import type { InputOf, OutputOf } from '@/lib/model/contract';
import { fileStatusSchema } from '@/lib/model/contract/files';
import type { FileCounts } from '@/lib/model/contract/port-view';
import type { Result } from '@/lib/model/problem';
import { FreedMarkers } from './freed-markers';
import type { FileSelection } from './use-file-selection';

type DeleteSelectedProps = { target: InputOf<'requeueFiles'>; selection: FileSelection };

const mostNamed = 10;

export const totalOf = (counts: FileCounts): number => Object.values(counts).reduce((sum, count) => sum + count);

/** The files are counted when the question opens. If there are more by the time it is answered, it is asked again. */
export function DeleteSelected({ target, selection }: DeleteSelectedProps): ReactNode {
  const t = useTranslations('files');
  const [preview, setPreview] = useState<OutputOf<'previewFileDeletion'>>();
  const counts = preview?.counts;
  const counting = useAction(previewFileDeletion, { onSuccess: setPreview });
  const remove = useAction(deleteFiles, {
    inline: true,
    success: ({ count }) => t('bulk.deleted', { count, left: Math.max(0, (counts ? totalOf(counts) : 0) - count) }),
    onSuccess: selection.clear,
  });

  async function confirm(): Promise<Result<unknown>> {
    const result = await remove.run({ ...target, expected: counts });
    if (!result.ok) await counting.run(target);
    return result;
  }

  function close(): void {
    setPreview(undefined);
    remove.reset();
  }

  return (
    <>
      <Button size="sm" icon={Trash2} isPending={counting.isPending} onClick={() => counting.run(target)}>
        {t('actions.delete')}
      </Button>
      {counts && (
        <ConfirmDialog
          open
          onOpenChange={close}
          title={t('bulk.deleteTitle', { count: totalOf(counts) })}
          description={t('bulk.deleteText', { portId: target.portId })}
          confirmLabel={t('actions.deleteSubmit')}
          canConfirm={totalOf(counts) > 0}
          onConfirm={confirm}
        >
          <ul className="list-disc space-y-0.5 pl-5 empty:hidden">
            {fileStatusSchema.options.map(
              (status) =>
                counts[status] > 0 && <li key={status}>{t(`bulk.losses.${status}`, { count: counts[status] })}</li>,
            )}
          </ul>
          <Scope target={target} selection={selection} />
          <FreedMarkers {...preview.freedMarkers} />
          <FormFailure failure={remove.failure} />
        </ConfirmDialog>
      )}
    </>
  );
}

/** The filter that was in use, and the names that were ticked or unticked. */
function Scope({ target, selection: { marked, createdUntil } }: DeleteSelectedProps): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const day = (at: string | undefined): string | undefined =>
    at && format.dateTime(new Date(at), { dateStyle: 'medium' });
  const names = marked.slice(0, mostNamed).map(({ name }) => name);
  if (marked.length > mostNamed) names.push(t('files.upload.more', { count: marked.length - mostNamed }));
  const facts: [label: string, value: string | undefined][] = [
    [t('files.bulk.search'), target.search],
    [t('files.filter.status'), target.status && t(`files.statuses.${target.status}`)],
    [t('common.fromDate'), day(target.from)],
    [t('common.untilDate'), day(target.until)],
  ];
  const inUse = facts.filter(([, value]) => value);

  return (
    <Facts className="grid-cols-2 rounded-lg border bg-canvas p-3">
      {createdUntil && inUse.length === 0 && (
        <Fact label={t('files.bulk.filter')} className="col-span-full">
          {t('files.bulk.noFilter')}
        </Fact>
      )}
      {inUse.map(([label, value]) => (
        <Fact key={label} label={label}>
          {value}
        </Fact>
      ))}
      {names.length > 0 && (
        <Fact
          label={t(createdUntil ? 'files.bulk.except' : 'files.title')}
          className="col-span-full whitespace-pre-line"
        >
          {names.join('\n')}
        </Fact>
      )}
    </Facts>
  );
}
