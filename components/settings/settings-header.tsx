'use client';

import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useHasRole } from '@/components/data/current-user';
import { LinkTabs } from '@/components/ui/link-tabs';
import { PageHeader } from '@/components/ui/page-header';

const adminTabs = ['alerts', 'users', 'tokens'] as const;

export function SettingsHeader(): ReactNode {
  const t = useTranslations('settings.tabs');
  const title = useTranslations('shell.nav')('settings');
  const names = ['general', ...(useHasRole('admin') ? adminTabs : []), 'instances', 'account', 'api'] as const;
  const tabs = names.map((name) => ({ href: name === 'general' ? '/settings' : `/settings/${name}`, label: t(name) }));
  return (
    <>
      <PageHeader title={title} />
      <LinkTabs label={title} tabs={tabs} />
    </>
  );
}
