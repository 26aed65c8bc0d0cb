'use client';

import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Button } from '@/components/ui/button';
import { Menu, MenuItem } from '@/components/ui/menu';
import type { FileView } from '@/lib/model/contract/files';
import { useFileActions } from './use-file-actions';

export function FileMenu({ file }: { file: FileView }): ReactNode {
  const t = useTranslations('files.actions');
  const { actions, dialogs } = useFileActions(file);
  return (
    <>
      <Menu label={t('menu', { name: file.name })}>
        {actions.map(({ name, icon, ...action }) =>
          'href' in action ? (
            <MenuItem key={name} icon={icon} asChild>
              <a href={action.href} download>
                {t(name)}
              </a>
            </MenuItem>
          ) : (
            <MenuItem key={name} icon={icon} isDanger={name === 'delete'} onSelect={action.run}>
              {t(name)}
            </MenuItem>
          ),
        )}
      </Menu>
      {dialogs}
    </>
  );
}

export function FileButtons({ file, onDeleted }: { file: FileView; onDeleted(): void }): ReactNode {
  const t = useTranslations('files.actions');
  const { actions, dialogs } = useFileActions(file, onDeleted);
  return (
    <>
      {actions.map(({ name, icon, ...action }) =>
        'href' in action ? (
          <Button key={name} icon={icon} asChild>
            <a href={action.href} download>
              {t(name)}
            </a>
          </Button>
        ) : (
          <Button key={name} icon={icon} onClick={action.run}>
            {t(name)}
          </Button>
        ),
      )}
      {dialogs}
    </>
  );
}
