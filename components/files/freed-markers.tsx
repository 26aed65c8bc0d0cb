import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Notice } from '@/components/ui/notice';
import type { OutputOf } from '@/lib/model/contract';

/** A marker that is sent without its file tells the partner to take whatever has that name. */
export function FreedMarkers({ count, names }: OutputOf<'previewFileDeletion'>['freedMarkers']): ReactNode {
  const t = useTranslations('files');
  if (count === 0) return null;
  const more = count > names.length ? [t('upload.more', { count: count - names.length })] : [];
  return (
    <Notice tone="warning" title={t('freedMarkers.title', { count })}>
      <p className="wrap-anywhere whitespace-pre-line">{[...names, ...more].join('\n')}</p>
      <p className="mt-1">{t('freedMarkers.text', { count })}</p>
    </Notice>
  );
}
