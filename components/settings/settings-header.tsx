'use client';

import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useHasRole } from '@/components/data/current-user';
import { LinkTabs } from '@/components/ui/link-tabs';
import { PageHeader } from '@/components/ui/page-header';

const adminTabs = ['alerts', 'users', 'sso', 'tokens'] as const;

export function useSettingsTabs(): { href: string; label: string }[] {
  const t = useTranslations('settings.tabs');
  const names = ['general', ...(useHasRole('admin') ? adminTabs : []), 'instances', 'account', 'api'] as const;
  return names.map((name) => ({ href: name === 'general' ? '/settings' : `/settings/${name}`, label: t(name) }));
}

export function SettingsHeader(): ReactNode {
  const title = useTranslations('shell.nav')('settings');
  const tabs = useSettingsTabs();
  return (
    <>
      <PageHeader title={title} />
      <LinkTabs label={title} tabs={tabs} />
    </>
  );
}
