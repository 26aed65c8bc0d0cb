import { useTranslations } from 'use-intl';
import type { Route } from '@/lib/model/port';

/** Says which files a route takes. */
export function useRouteWords(): (route: Pick<Route, 'mask' | 'contains'>) => string {
  const t = useTranslations('routes.conditions');
  return ({ mask, contains }) => {
    if (!contains) return mask || t('all');
    return mask ? t('both', { mask, contains }) : t('text', { contains });
  };
}
