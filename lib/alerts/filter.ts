import type { Channel } from '@/db/alerts/channels';
import type { Notice } from '@/db/alerts/outbox';
import type { AlertEvent } from '@/lib/model/alert';
import { partnerKeyOf } from '@/lib/model/partner';

/** A save ends backoff while the partner is still down, and backoff begins again. People hear of the incident instead. */
function isOnlyBackoff(alert: AlertEvent): boolean {
  return alert.event === 'backoff.ended' || (alert.event === 'backoff.entered' && alert.isSameIncident === true);
}

function takesEvent({ type, filter: { events } }: Channel, alert: AlertEvent): boolean {
  if (events.length > 0 && !events.includes(alert.event)) return false;
  // Whoever asks for the ends of backoff needs each start too.
  return type === 'webhook' || !isOnlyBackoff(alert) || events.includes('backoff.ended');
}

/** The notices that a channel is to get. */
export function noticesFor(channel: Channel, notices: Notice[]): Notice[] {
  const { priorities } = channel.filter;
  const partners = channel.filter.partners.map(partnerKeyOf);
  return notices.filter(
    ({ alert, port: { partner = '', priority = 'normal' } }) =>
      takesEvent(channel, alert) &&
      (partners.length === 0 || partners.includes(partnerKeyOf(partner))) &&
      (priorities.length === 0 || priorities.includes(priority)),
  );
}
