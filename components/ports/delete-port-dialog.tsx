'use client';

import { type ReactNode, useState } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { deletePort } from '@/app/actions/ports';
import { useAction } from '@/components/data/use-action';
import { useRead } from '@/components/data/use-read';
import { Checkbox } from '@/components/ui/checkbox';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { Field } from '@/components/ui/field';
import { FormFailure, Notice } from '@/components/ui/notice';
import { Loaded } from '@/components/ui/states';

const losses = ['unsent', 'error', 'uncollected'] as const;

export function DeletePortDialog({
  id,
  onClose,
  onDeleted,
}: {
  id: string;
  onClose(): void;
  onDeleted?(): void;
}): ReactNode {
  const t = useTranslations('ports.delete');
  const format = useFormatter();
  const preview = useRead('previewPortDeletion', { id });
  const deleting = useAction(deletePort, { inline: true, success: t('deleted', { id }), onSuccess: onDeleted });
  // The confirmation covers that many files. If more come in, it must be given again.
  const [agreedCount, setAgreedCount] = useState(0);
  const count = losses.reduce((sum, kind) => sum + (preview.data?.[kind] ?? 0), 0);
  const discardFiles = count > 0 && count <= agreedCount;

  return (
    <ConfirmDialog
      open
      onOpenChange={onClose}
      title={t('title', { id })}
      description={t('explanation')}
      confirmLabel={t('submit')}
      canConfirm={preview.isFetchedAfterMount && preview.data?.forwarders.length === 0 && count <= agreedCount}
      onConfirm={() => deleting.run({ id, discardFiles })}
    >
      <Loaded query={preview} rows={2}>
        {({ kept, forwarders, ...counts }) => (
          <>
            {forwarders.length > 0 && (
              <Notice tone="danger">{t('forwardedTo', { ports: format.list(forwarders) })}</Notice>
            )}
            {count > 0 && (
              <Notice tone="warning" role="alert" title={t('onlyCopies', { count })}>
                <ul className="list-disc pl-5">
                  {losses.map((kind) => counts[kind] > 0 && <li key={kind}>{t(kind, { count: counts[kind] })}</li>)}
                </ul>
                <Field inline label={t('discard')} className="mt-2">
                  <Checkbox checked={discardFiles} onCheckedChange={(checked) => setAgreedCount(checked ? count : 0)} />
                </Field>
              </Notice>
            )}
            {kept > 0 && <p>{t('kept', { count: kept })}</p>}
          </>
        )}
      </Loaded>
      <FormFailure failure={deleting.failure} />
    </ConfirmDialog>
  );
}
