import { KeyRound, LogOut } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { logOut } from '@/app/actions/session';
import { useCurrentUser } from '@/components/data/current-user';
import { useAction } from '@/components/data/use-action';
import { mayLeave } from '@/components/data/use-unsaved-guard';
import { Menu, MenuItem, MenuSeparator } from '@/components/ui/menu';

export function UserMenu(): ReactNode {
  const t = useTranslations();
  const { name, role, scope } = useCurrentUser();
  const leave = useAction(logOut, { onSuccess: () => location.assign('/login') });
  const trigger = (
    <button
      type="button"
      className="flex min-w-0 flex-1 items-center gap-2 rounded-md p-0.5 text-left hover:bg-subtle lg:p-1"
    >
      <span className="sr-only">{t('shell.account')}</span>
      <span
        aria-hidden
        className="flex size-6 shrink-0 items-center justify-center rounded-full bg-accent-soft font-semibold text-accent text-xs uppercase"
      >
        {name[0]}
      </span>
      <span className="min-w-0 text-xs max-lg:sr-only">
        <span className="block truncate font-medium">{name}</span>
        <span className="text-muted">
          {t(`common.roles.${role}`)}
          {scope && role !== 'uploader' && ` · ${t('settings.access.scope.limited')}`}
        </span>
      </span>
    </button>
  );
  return (
    <Menu trigger={trigger}>
      <p className="truncate px-2 py-1.5 text-muted text-xs">{name}</p>
      <MenuSeparator />
      <MenuItem icon={KeyRound} asChild>
        <Link href="/settings/account">{t('settings.password.title')}</Link>
      </MenuItem>
      <MenuItem icon={LogOut} onSelect={() => mayLeave() && leave.run(undefined)}>
        {t('shell.logOut')}
      </MenuItem>
    </Menu>
  );
}
