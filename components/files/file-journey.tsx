'use client';

import Link from 'next/link';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Card } from '@/components/ui/card';
import { Time } from '@/components/ui/time';
import { TimelineItem } from '@/components/ui/timeline-item';
import type { OutputOf } from '@/lib/model/contract';
import { statusLooks, WaitingReason } from './file-status';

/** The file between the one that it came from and those made from it, by forwarding or resending. */
export function FileJourney({ file }: { file: OutputOf<'getFile'> }): ReactNode {
  const t = useTranslations('files');
  const steps = [...(file.source ? [file.source] : []), file, ...file.copies];
  if (steps.length === 1) return null;
  return (
    <Card title={t('page.journey')}>
      <ol className="px-4 pt-4">
        {steps.map(({ id, name, portId, status, origin, direction, createdAt, waiting }) => (
          <TimelineItem
            key={id}
            {...statusLooks[status]}
            title={t(`page.steps.${origin?.kind ?? direction}`, { portId })}
            when={<Time at={createdAt} />}
          >
            <p className="text-muted text-xs">
              {id === file.id ? (
                t('page.thisFile')
              ) : (
                <Link href={`/files/${id}`} className="link underline">
                  {name}
                </Link>
              )}
              {` · ${t(`statuses.${status}`)}`}
              {waiting && (
                <>
                  {' · '}
                  <WaitingReason waiting={waiting} />
                </>
              )}
            </p>
          </TimelineItem>
        ))}
      </ol>
    </Card>
  );
}
