'use client';

import { CopyPlus, Download, Trash2 } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { duplicatePort } from '@/app/actions/ports';
import { useAction } from '@/components/data/use-action';
import { mayLeave } from '@/components/data/use-unsaved-guard';

import { Field } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { Input } from '@/components/ui/input';
import { Menu, MenuItem, MenuSeparator } from '@/components/ui/menu';

import { portPath } from '@/components/ui/port-link';
import type { PortView } from '@/lib/model/contract/port-view';
import { DeletePortDialog } from './delete-port-dialog';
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
        <MenuItem icon={Download} onSelect={() => exporting.run([id])}>
          {t('menu.export')}
        </MenuItem>
        <MenuSeparator />
        <MenuItem icon={Trash2} isDanger onSelect={() => setDialog('delete')}>
          {t('menu.delete')}
        </MenuItem>
      </Menu>
      {dialog === 'duplicate' && <DuplicateDialog id={id} onClose={close} />}
      {dialog === 'delete' && <DeletePortDialog id={id} onClose={close} onDeleted={onDeleted} />}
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
