'use client';

import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Button } from '@/components/ui/button';
import { Menu, MenuItem } from '@/components/ui/menu';
import type { FileView } from '@/lib/model/contract/files';
import { useFileActions } from './use-file-actions';

type FileActionsProps = { file: FileView; onDeleted(): void };

export function FileMenu({ file, onDeleted }: FileActionsProps): ReactNode {
  const t = useTranslations('files.actions');
  const { actions, dialogs } = useFileActions(file, onDeleted);
  return (
    <>
      <Menu label={t('menu', { name: file.name })}>
        {actions.map(({ name, icon, run }) => (
          <MenuItem key={name} icon={icon} isDanger={name === 'delete'} onSelect={run}>
            {t(name)}
          </MenuItem>
        ))}
      </Menu>
      {dialogs}
    </>
  );
}

export function FileButtons({ file, onDeleted }: FileActionsProps): ReactNode {
  const t = useTranslations('files.actions');
  const { actions, dialogs } = useFileActions(file, onDeleted);
  return (
    <>
      {actions.map(({ name, icon, run }) => (
        <Button key={name} icon={icon} onClick={run}>
          {t(name)}
        </Button>
      ))}
      {dialogs}
    </>
  );
}
