'use client';

import { KeyRound, Plus, Shield, Trash2 } from 'lucide-react';
import { type ComponentType, type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { useCurrentUser } from '@/components/data/current-user';
import { usePagedRead } from '@/components/data/use-paged-read';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Menu, MenuItem } from '@/components/ui/menu';
import { Pager } from '@/components/ui/pager';
import { Loaded } from '@/components/ui/states';
import { ActionsTh, Table, Td, Th, Tr } from '@/components/ui/table';
import { Time } from '@/components/ui/time';
import { RemoveUserDialog } from './remove-user-dialog';
import { ScopeSummary } from './scope-summary';
import { AddUserDialog, ChangeRoleDialog, ResetPasswordDialog, type UserDialogProps } from './user-dialogs';

function UserRow({ user }: Pick<UserDialogProps, 'user'>): ReactNode {
  const t = useTranslations();
  const isSelf = useCurrentUser().id === user.id;
  const [open, setOpen] = useState<{ Dialog: ComponentType<UserDialogProps> }>();
  return (
    <Tr>
      <Td className="wrap-anywhere font-medium">
        {user.email} {isSelf && <Badge>{t('settings.users.you')}</Badge>}{' '}
        {user.usesSingleSignOn && <Badge>{t('settings.access.sso.badge')}</Badge>}
      </Td>
      <Td className="whitespace-nowrap">{t(`common.roles.${user.role}`)}</Td>
      <Td>
        <ScopeSummary {...user} />
      </Td>
      <Td className="text-muted max-sm:hidden">
        <Time at={user.createdAt} precision="minutes" />
      </Td>
      <Td className="text-right">
        <Menu label={t('common.actionsFor', { name: user.email })}>
          <MenuItem icon={Shield} onSelect={() => setOpen({ Dialog: ChangeRoleDialog })}>
            {t('settings.users.changeRole')}
          </MenuItem>
          <MenuItem icon={KeyRound} onSelect={() => setOpen({ Dialog: ResetPasswordDialog })}>
            {t('settings.users.reset')}
          </MenuItem>
          <MenuItem icon={Trash2} isDanger disabled={isSelf} onSelect={() => setOpen({ Dialog: RemoveUserDialog })}>
            {t('settings.users.remove')}
          </MenuItem>
        </Menu>
        {open && <open.Dialog user={user} onClose={() => setOpen(undefined)} />}
      </Td>
    </Tr>
  );
}

export function Users(): ReactNode {
  const t = useTranslations();
  const { query, paging } = usePagedRead('listUsers', {});
  const [isAdding, setIsAdding] = useState(false);
  const head = (
    <>
      <Th>{t('shell.login.email')}</Th>
      <Th>{t('settings.role')}</Th>
      <Th>{t('settings.access.scope.label')}</Th>
      <Th className="max-sm:hidden">{t('settings.created')}</Th>
      <ActionsTh label={t('common.actions')} />
    </>
  );
  return (
    <Card
      title={t('settings.tabs.users')}
      description={t('settings.users.text')}
      actions={
        <Button variant="primary" icon={Plus} onClick={() => setIsAdding(true)}>
          {t('settings.users.add')}
        </Button>
      }
    >
      <Loaded query={query}>
        {({ items }) => (
          <Table label={t('settings.tabs.users')} head={head}>
            {items.map((user) => (
              <UserRow key={user.id} user={user} />
            ))}
          </Table>
        )}
      </Loaded>
      <Pager paging={paging} />
      {isAdding && <AddUserDialog onClose={() => setIsAdding(false)} />}
    </Card>
  );
}
