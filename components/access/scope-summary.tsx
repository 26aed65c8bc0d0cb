import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Badge } from '@/components/ui/badge';
import type { Grant } from './grant-draft';

const maxShown = 4;

export function ScopeSummary({ ports, partners }: Omit<Grant, 'role'>): ReactNode {
  const t = useTranslations('settings.access.scope');
  if (!ports || !partners) return <span className="whitespace-nowrap text-muted">{t('all')}</span>;
  const names = [...partners.map((name) => t('partner', { name })), ...ports];
  const badges = (some: string[]): ReactNode =>
    some.map((name) => (
      <Badge key={name} className="wrap-anywhere whitespace-normal!">
        {name}
      </Badge>
    ));
  return (
    <div className="flex flex-wrap items-center gap-1">
      {badges(names.slice(0, maxShown))}
      {names.length > maxShown && (
        <details className="text-muted text-xs">
          <summary className="w-fit cursor-pointer py-1">{t('more', { count: names.length - maxShown })}</summary>
          <div className="flex flex-wrap gap-1">{badges(names.slice(maxShown))}</div>
        </details>
      )}
    </div>
  );
}
