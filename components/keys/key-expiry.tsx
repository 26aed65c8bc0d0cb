import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useNow } from '@/components/data/use-now';
import { Badge } from '@/components/ui/badge';
import { daysUntil, expiryWarningDays } from '@/lib/model/key';

/** Nothing, until the first alert is due. */
export function ExpiryBadge({ expiresAt }: { expiresAt: string | null }): ReactNode {
  const t = useTranslations('keys');
  const now = useNow(60_000);
  const days = expiresAt ? daysUntil(Date.parse(expiresAt), now) : Infinity;
  if (days > expiryWarningDays[0]) return null;
  return days > 0 ? (
    <Badge tone="warning">{t('expiresIn', { days })}</Badge>
  ) : (
    <Badge tone="danger">{t('expired')}</Badge>
  );
}
