import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Badge } from '@/components/ui/badge';
import type { Priority } from '@/lib/model/partner';

/** Only a critical port has one. */
export function PriorityBadge({ priority }: { priority: Priority }): ReactNode {
  const t = useTranslations('portFields.priority.options');
  return priority === 'critical' && <Badge tone="accent">{t(priority)}</Badge>;
}
