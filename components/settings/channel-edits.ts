import { isSameValue } from '@/components/ports/form/edits';
import type { InputOf } from '@/lib/model/contract';
import { type ChannelView, defaultChannelName } from '@/lib/model/contract/alerts';

type Typed = InputOf<'createAlertChannel'>;

/** Empty for a channel that is called after its destination. */
export function ownNameOf(channel: ChannelView): string {
  return channel.name === defaultChannelName(channel) ? '' : channel.name;
}

function changedFrom<Fields extends object>(base: object, typed: Fields): Partial<Fields> {
  const isChanged = ([name, value]: [string, unknown]): boolean => !isSameValue(value, Reflect.get(base, name));
  return Object.fromEntries(Object.entries(typed).filter(isChanged)) as Partial<Fields>;
}

/** What was changed since the dialog opened on `base`, laid over the channel as it is now. */
export function channelPatch(
  { smtp, filter = {}, ...typed }: Typed,
  base: ChannelView,
  now: ChannelView,
): InputOf<'saveAlertChannel'> {
  return {
    id: now.id,
    ...changedFrom({ ...base, name: ownNameOf(base) }, typed),
    filter: changedFrom(base.filter, filter),
    ...(smtp && base.smtp && now.smtp && { smtp: { ...now.smtp, ...changedFrom(base.smtp, smtp) } }),
  };
}
