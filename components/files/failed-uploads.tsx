'use client';

import Link from 'next/link';
import { usePathname } from 'next/navigation';
import { type ReactNode, useSyncExternalStore } from 'react';
import { useTranslations } from 'use-intl';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { portPath } from '@/components/ui/port-link';
import { failedUploads, subscribeToUploads } from './upload-queue';

/** Uploads go on behind other pages, so every page tells of those that failed. Their own port's tab has the details. */
export function FailedUploads(): ReactNode {
  const t = useTranslations('files.upload');
  const pathname = usePathname();
  return useSyncExternalStore(subscribeToUploads, failedUploads, failedUploads)
    .filter(({ portId }) => portPath(portId) !== pathname)
    .map(({ portId, count }) => (
      <Notice
        key={portId}
        role="alert"
        tone="danger"
        title={t('failedOn', { count, portId })}
        actions={
          <Button size="sm" asChild>
            <Link href={portPath(portId)}>{t('seeWhich')}</Link>
          </Button>
        }
      />
    ));
}
