import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';

/** Opens another tab, so that this one keeps what was typed. */
export function LogInLink(): ReactNode {
  const t = useTranslations('shell.loggedOut');
  return (
    <a href="/login" target="_blank" rel="noopener" className="link font-medium underline">
      {t('logIn')}
    </a>
  );
}
