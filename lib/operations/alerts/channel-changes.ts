import type { Channel } from '@/db/alerts/channels';
import type { Vault } from '@/db/store/vault';
import type { ChannelSecrets } from '@/lib/alerts/outcome';
import { changesOfFields, type FieldChange } from '../activity/change-details';

export function channelChanges(vault: Vault, before: Channel, after: Channel): FieldChange[] {
  function fieldsOf({ name, locale, timeZone, enabled, filter, smtp, sealedSecrets }: Channel): object {
    return { name, locale, timeZone, enabled, ...filter, ...smtp, ...vault.open<ChannelSecrets>(sealedSecrets) };
  }
  return changesOfFields(fieldsOf(before), fieldsOf(after), ['url', 'secret', 'password']);
}
