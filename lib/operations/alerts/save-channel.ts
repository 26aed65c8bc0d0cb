import { requireChannel, updateChannel } from '@/db/alerts/channels';
import { appendAudit } from '@/db/records/append';
import { Problem } from '@/lib/model/problem';
import { changeDetails } from '../activity/change-details';
import type { Handler } from '../context';
import { channelChanges } from './channel-changes';
import { channelSettings } from './channel-settings';
import { channelView } from './channel-view';

/** A save is taken for a fix, so what waits is tried at once. */
export const saveAlertChannel: Handler<'saveAlertChannel'> = ({ store, by, words }, { id, revision, ...typed }) =>
  store.write(async (tx) => {
    const channel = await requireChannel(tx, id);
    if (revision !== undefined && revision !== channel.revision)
      throw new Problem('conflict', 'channel-changed', { name: channel.name });
    const settings = await channelSettings(store.vault, channel, typed);
    const changes = channelChanges(store.vault, channel, { ...channel, ...settings });
    const details = { name: settings.name, ...(changes.length > 0 && changeDetails(changes)) };
    await appendAudit(tx, by, changes.length > 0 ? 'channel-changed' : 'channel-saved', null, details);
    return channelView(
      await updateChannel(tx, channel, {
        ...settings,
        revision: channel.revision + 1,
        failures: 0,
        refusals: 0,
        notBefore: 0,
      }),
      words,
    );
  });
