import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { isSameValue, valueAt } from '@/components/ports/form/edits';
import { Notice } from '@/components/ui/notice';
import type { ChannelView } from '@/lib/model/contract/alerts';
import { ownNameOf } from './channel-edits';
import { useFilterText } from './filter-fields';

const labels = {
  name: 'name',
  locale: 'language',
  timeZone: 'timeZone',
  'smtp.to': 'smtp.to',
  'smtp.from': 'smtp.from',
  'smtp.host': 'smtp.host',
  'smtp.tls': 'smtp.tls',
  'smtp.tcpPort': 'smtp.tcpPort',
  'smtp.username': 'smtp.username',
  'smtp.caCertificate': 'smtp.ca',
  destination: 'url',
} as const;

const scrollIntoView = (notice: HTMLElement | null): void => notice?.scrollIntoView({ block: 'center' });

/** What someone else has saved since the dialog opened on `base`. */
export function ChannelConflict({ base, now }: { base: ChannelView; now: ChannelView }): ReactNode {
  const t = useTranslations('settings.alerts');
  const filterWords = useTranslations('channelFilter');
  const textOf = useFilterText();
  const [before, after] = [base, now].map((channel) => ({
    ...channel,
    name: ownNameOf(channel),
    destination: channel.smtp ? '' : channel.destination,
  }));
  const changed = Object.entries(labels).filter(([path]) => !isSameValue(valueAt(before, path), valueAt(after, path)));
  return (
    <Notice ref={scrollIntoView} tone="warning" role="alert" title={t('conflictTitle')}>
      {changed.map(([path, label]) => (
        <p key={path} className="line-clamp-2">
          <span className="mr-2 text-muted">{t(label)}</span> {[valueAt(after, path)].flat().join(', ') || '–'}
        </p>
      ))}
      {!isSameValue(base.filter, now.filter) && (
        <p className="line-clamp-2">
          <span className="mr-2 text-muted">{filterWords('label')}</span> {textOf(now.filter) || '–'}
        </p>
      )}
      <p>{t('conflictText')}</p>
    </Notice>
  );
}
