'use client';

import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { Button } from './button';
import { Dialog, DialogFooter } from './dialog';

type ConfirmDialogProps = {
  open: boolean;
  onOpenChange(open: boolean): void;
  title: string;
  description: ReactNode;
  confirmLabel: string;
  variant?: 'danger' | 'primary';
  /** False while the facts are loading, or a box must still be ticked. */
  canConfirm?: boolean;
  /** The dialog closes if this succeeds. An action's `run` fits. */
  onConfirm(): Promise<{ ok: boolean }>;
  children?: ReactNode;
};

export function ConfirmDialog({
  confirmLabel,
  variant = 'danger',
  canConfirm = true,
  onConfirm,
  children,
  ...dialog
}: ConfirmDialogProps): ReactNode {
  const t = useTranslations('common');
  const [isPending, setIsPending] = useState(false);

  async function confirm(): Promise<void> {
    setIsPending(true);
    const { ok } = await onConfirm();
    setIsPending(false);
    if (ok) dialog.onOpenChange(false);
  }

  return (
    <Dialog size="sm" {...dialog}>
      {children}
      <DialogFooter>
        <Button onClick={() => dialog.onOpenChange(false)}>{t('cancel')}</Button>
        <Button variant={variant} disabled={!canConfirm} isPending={isPending} onClick={confirm}>
          {confirmLabel}
        </Button>
      </DialogFooter>
    </Dialog>
  );
}
