'use client';

import { Compass, RotateCw, TriangleAlert } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/states';

export function NotFound(): ReactNode {
  const t = useTranslations('shell.notFound');
  return (
    <Card>
      <h1 className="sr-only">{t('title')}</h1>
      <EmptyState icon={Compass} title={t('title')} description={t('text')}>
        <Button asChild>
          <Link href="/">{t('home')}</Link>
        </Button>
      </EmptyState>
    </Card>
  );
}

export function PageFault(): ReactNode {
  const t = useTranslations('shell.fault');
  return (
    <Card role="alert">
      <h1 className="sr-only">{t('title')}</h1>
      <EmptyState icon={TriangleAlert} title={t('title')} description={t('text')}>
        <Button icon={RotateCw} onClick={() => location.reload()}>
          {t('reload')}
        </Button>
      </EmptyState>
    </Card>
  );
}
