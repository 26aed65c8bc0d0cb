'use client';

import { type ComponentProps, type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import type { Action } from '@/components/data/use-action';
import { Button } from './button';
import { Dialog, DialogFooter } from './dialog';
import { Form, SubmitButton } from './form';
import { FormFailure } from './notice';

type FormDialogProps = Pick<ComponentProps<typeof Dialog>, 'title' | 'description' | 'size' | 'children'> & {
  action: Pick<Action<never, unknown>, 'failure' | 'isPending'>;
  submitLabel: string;
  onSubmit: ComponentProps<typeof Form>['onSubmit'];
  onClose(): void;
};

/** Open for as long as it is rendered. A stray click beside it, or a stray Escape, does not cost what was typed. */
export function FormDialog({
  action,
  submitLabel,
  onSubmit,
  onClose,
  children,
  ...dialog
}: FormDialogProps): ReactNode {
  const t = useTranslations('common');
  const [isEdited, setIsEdited] = useState(false);
  function dismiss(): void {
    if (!isEdited || confirm(t('closeUnsaved'))) onClose();
  }
  return (
    <Dialog open holdsInput onOpenChange={dismiss} size="sm" {...dialog}>
      <Form className="grid gap-4" onSubmit={onSubmit} onChange={() => setIsEdited(true)}>
        {children}
        <FormFailure failure={action.failure} />
        <DialogFooter>
          <Button onClick={onClose}>{t('cancel')}</Button>
          <SubmitButton isPending={action.isPending}>{submitLabel}</SubmitButton>
        </DialogFooter>
      </Form>
    </Dialog>
  );
}
