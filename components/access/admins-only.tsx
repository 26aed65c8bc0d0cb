'use client';

import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useHasRole } from '@/components/data/current-user';
import { Card } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/states';

export function AdminsOnly({ children }: { children: ReactNode }): ReactNode {
  const t = useTranslations('settings.adminsOnly');
  if (useHasRole('admin')) return children;
  return (
    <Card>
      <EmptyState icon={Lock} title={t('title')} description={t('text')} />
    </Card>
  );
}
