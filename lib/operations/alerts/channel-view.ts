import type { Channel } from '@/db/alerts/channels';
import type { ChannelFailure } from '@/db/schema/alerts';
import type { Words } from '@/lib/i18n/words';
import type { ChannelView } from '@/lib/model/contract/alerts';
import { iso } from '@/lib/model/iso-time';

export function failureMessage({ code, detail }: ChannelFailure, { t }: Words): string {
  return t(`alerts.failures.${code}`, { detail });
}

export function channelView(channel: Channel, words: Words): ChannelView {
  const { id, type, name, locale, timeZone, enabled, destination, hasSecret, smtp, pending } = channel;
  const { lastSentAt, lastFailure } = channel;
  return {
    id,
    type,
    name,
    locale,
    timeZone,
    enabled,
    filter: channel.filter,
    destination,
    hasSecret,
    smtp,
    pending,
    lastSentAt: lastSentAt === null ? null : iso(lastSentAt),
    lastFailure: lastFailure && { at: iso(lastFailure.at), message: failureMessage(lastFailure, words) },
    createdAt: iso(channel.createdAt),
    revision: channel.revision,
  };
}
