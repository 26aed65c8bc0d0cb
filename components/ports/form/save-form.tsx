'use client';

import { useQueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { savePort } from '@/app/actions/ports';
import { useHasRole } from '@/components/data/current-user';
import { useAction } from '@/components/data/use-action';
import { Button } from '@/components/ui/button';
import type { PortView } from '@/lib/model/contract/port-view';
import { ConflictNotice } from './conflict-notice';
import { patchOf, rebased } from './edits';
import { FormFrame } from './form-frame';
import type { PortForm } from './use-port-form';

type SaveFormProps = {
  port: PortView;
  form: PortForm;
  shownPaths: RegExp;
  actions?: ReactNode;
  /** May put a question first, and calls `save` if the answer is to go on. */
  beforeSave?(save: () => void): void;
  children: ReactNode;
};

/** The form of a saved port. Save is never disabled, since saving is a way out of backoff. */
export function SaveForm({
  port,
  form,
  shownPaths,
  actions,
  beforeSave = (save) => save(),
  children,
}: SaveFormProps): ReactNode {
  const t = useTranslations('ports.form');
  const client = useQueryClient();
  const mayOperate = useHasRole('operator');
  const { id } = port;
  const isInBackoff = port.status.backoff.length > 0;
  const saving = useAction(savePort, { inline: true, success: t(isInBackoff ? 'savedAndResumed' : 'saved', { id }) });

  async function save(revision: number | undefined): Promise<void> {
    const result = await saving.run({ ...patchOf(rebased(form.edits, form.base, port)), id, revision });
    if (result.ok) {
      client.setQueryData(['getPort', { id }], result.value);
      form.settle(form.edits, result.value);
    } else {
      if (result.error.code === 'port-changed') await client.refetchQueries({ queryKey: ['getPort', { id }] });
      form.setFailure(result.error);
    }
  }

  const discard = (): void => form.settle(form.edits);
  const hasConflict = form.failure?.code === 'port-changed';

  return (
    <FormFrame
      form={form}
      shownPaths={shownPaths}
      // With no edits there is nothing that could overwrite another's.
      onSubmit={() => beforeSave(() => save(form.isDirty ? form.base?.revision : undefined))}
      notice={hasConflict && <ConflictNotice onSave={() => save(port.revision)} onDiscard={discard} />}
      footer={
        mayOperate ? (
          <>
            <p className="mr-auto text-muted text-xs empty:hidden max-sm:w-full">
              {form.isDirty ? t('unsaved') : isInBackoff && t('saveEndsBackoff')}
            </p>
            {form.isDirty && (
              <Button variant="ghost" onClick={discard}>
                {t('discard')}
              </Button>
            )}
            {actions}
            <Button type="submit" variant="primary" isPending={saving.isPending}>
              {t('save')}
            </Button>
          </>
        ) : (
          <p className="mr-auto text-muted text-xs">{t('readOnly')}</p>
        )
      }
    >
      {children}
    </FormFrame>
  );
}
