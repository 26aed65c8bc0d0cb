'use client';

import { CopyPlus, Download, Trash2 } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { deletePort, duplicatePort } from '@/app/actions/ports';
import { useAction } from '@/components/data/use-action';
import { mayLeave } from '@/components/data/use-unsaved-guard';
import { Button } from '@/components/ui/button';
import { Checkbox } from '@/components/ui/checkbox';
import { Dialog, DialogFooter } from '@/components/ui/dialog';
import { Field } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { Input } from '@/components/ui/input';
import { Menu, MenuItem, MenuSeparator } from '@/components/ui/menu';
import { FormFailure, Notice } from '@/components/ui/notice';
import { portPath } from '@/components/ui/port-link';
import type { PortView } from '@/lib/model/contract/port-view';
import { useExportPorts } from './use-export-ports';

export function PortMenu({ port, onDeleted }: { port: PortView; onDeleted?(): void }): ReactNode {
  const t = useTranslations('ports');
  const [dialog, setDialog] = useState<'duplicate' | 'delete' | null>(null);
  const exporting = useExportPorts();
  const { id } = port;
  const close = (): void => setDialog(null);
  return (
    <>
      <Menu label={t('menu.label', { id })}>
        <MenuItem icon={CopyPlus} onSelect={() => setDialog('duplicate')}>
          {t('menu.duplicate')}
        </MenuItem>
        <MenuItem icon={Download} onSelect={() => exporting.run(id)}>
          {t('menu.export')}
        </MenuItem>
        <MenuSeparator />
        <MenuItem icon={Trash2} isDanger onSelect={() => setDialog('delete')}>
          {t('menu.delete')}
        </MenuItem>
      </Menu>
      {dialog === 'duplicate' && <DuplicateDialog id={id} onClose={close} />}
      {dialog === 'delete' && <DeleteDialog port={port} onClose={close} onDeleted={onDeleted ?? close} />}
    </>
  );
}

function DuplicateDialog({ id, onClose }: { id: string; onClose(): void }): ReactNode {
  const t = useTranslations();
  const router = useRouter();
  const duplicating = useAction(duplicatePort, {
    inline: true,
    success: (copy) => t('ports.create.created', { id: copy.id }),
    onSuccess(copy) {
      onClose();
      if (mayLeave()) router.push(portPath(copy.id, 'settings'));
    },
  });

  return (
    <FormDialog
      title={t('ports.duplicate.title', { id })}
      description={t('ports.duplicate.explanation')}
      submitLabel={t('ports.duplicate.submit')}
      action={duplicating}
      onClose={onClose}
      onSubmit={(text) => duplicating.run({ id, newId: text('newId') })}
    >
      <Field label={t('portFields.id.label')} hint={t('portFields.id.hint')} error={duplicating.fieldErrors.newId}>
        <Input name="newId" autoComplete="off" defaultValue={`${id}-2`} />
      </Field>
    </FormDialog>
  );
}

function DeleteDialog({ port, onClose, onDeleted }: { port: PortView; onClose(): void; onDeleted(): void }): ReactNode {
  const t = useTranslations();
  const [discardFiles, setDiscardFiles] = useState(false);
  const { id, status } = port;
  const deleting = useAction(deletePort, {
    inline: true,
    success: t('ports.delete.deleted', { id }),
    onSuccess: onDeleted,
  });
  const undelivered = status.files.unsent + status.files.error;
  // Only the server knows whether received files were collected.
  const holdsUncollected = deleting.failure?.code === 'port-holds-received';
  const mustDiscard = undelivered > 0 || holdsUncollected;
  return (
    <Dialog
      open
      size="sm"
      onOpenChange={onClose}
      title={t('ports.delete.title', { id })}
      description={t('ports.delete.explanation')}
    >
      {mustDiscard && (
        <Notice
          tone="warning"
          role="alert"
          title={t(undelivered > 0 ? 'ports.delete.undelivered' : 'ports.delete.uncollected', { count: undelivered })}
        >
          <Field inline label={t('ports.delete.discard')} className="mt-2">
            <Checkbox checked={discardFiles} onCheckedChange={(checked) => setDiscardFiles(checked === true)} />
          </Field>
        </Notice>
      )}
      {!holdsUncollected && <FormFailure failure={deleting.failure} />}
      <DialogFooter>
        <Button onClick={onClose}>{t('common.cancel')}</Button>
        <Button
          variant="danger"
          disabled={mustDiscard && !discardFiles}
          isPending={deleting.isPending}
          onClick={() => deleting.run({ id, discardFiles })}
        >
          {t('ports.delete.submit')}
        </Button>
      </DialogFooter>
    </Dialog>
  );
}
