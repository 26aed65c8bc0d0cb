'use client';

import { ArrowDownToLine, Check, Clock, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { linkToFile } from '@/components/routes/blocker-notice';
import { Badge } from '@/components/ui/badge';
import { Time } from '@/components/ui/time';
import type { FileStatus, FileView } from '@/lib/model/contract/files';

export const statusLooks = {
  unsent: { tone: 'neutral', icon: Clock },
  success: { tone: 'success', icon: Check },
  error: { tone: 'danger', icon: X },
  received: { tone: 'accent', icon: ArrowDownToLine },
} as const;

export function FileStatusBadge({ status }: { status: FileStatus }): ReactNode {
  return <Badge {...statusLooks[status]}>{useTranslations('files.statuses')(status)}</Badge>;
}

export function UnroutedBadge(): ReactNode {
  return <Badge tone="warning">{useTranslations('routes.unrouted')('badge')}</Badge>;
}

/** Why an Unsent file waits. */
export function WaitingReason({
  waiting: { reason, until, blocker },
}: {
  waiting: NonNullable<FileView['waiting']>;
}): ReactNode {
  const t = useTranslations();
  if (blocker) return t.rich('routes.blocker.behind', { name: blocker.name, link: linkToFile(blocker.id) });
  return t.rich(`files.waiting.${reason}`, { time: () => until && <Time at={until} /> });
}
