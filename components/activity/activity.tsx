'use client';

import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useUrlState } from '@/components/data/use-url-state';
import { LinkTabs } from '@/components/ui/link-tabs';
import { PageHeader } from '@/components/ui/page-header';
import { ApplicationLog } from './application-log';
import { AuditLog } from './audit-log';
import { sharedFilters } from './log-card';
import { logNames } from './log-names';
import { TransactionLog } from './transaction-log';

const logs = { application: ApplicationLog, transactions: TransactionLog, audit: AuditLog };

export function Activity(): ReactNode {
  const t = useTranslations('activity');
  const [{ log = 'application', ...kept }] = useUrlState({ log: logNames, ...sharedFilters });
  const Log = logs[log];
  const tabs = logNames.map((name) => ({
    href: `/activity?${new URLSearchParams({ log: name, ...kept })}`,
    label: t(`logs.${name}`),
    isCurrent: name === log,
  }));
  return (
    <>
      <PageHeader title={useTranslations('shell.nav')('activity')} description={t(`about.${log}`)} />
      <LinkTabs label={t('tabs')} tabs={tabs} />
      <Log />
    </>
  );
}
