import { requireChannel, updateChannel } from '@/db/alerts/channels';
import { appendAudit } from '@/db/records/append';
import type { Handler } from '../context';
import { channelSettings } from './channel-settings';
import { channelView } from './channel-view';

/** A save is taken for a fix, so what waits is tried at once. */
export const saveAlertChannel: Handler<'saveAlertChannel'> = ({ store, by, words }, { id, ...typed }) =>
  store.write(async (tx) => {
    const channel = await requireChannel(tx, id);
    const settings = await channelSettings(store.vault, channel, typed);
    await appendAudit(tx, by, 'channel-saved', null, { name: settings.name });
    return channelView(
      await updateChannel(tx, channel, { ...settings, failures: 0, refusals: 0, notBefore: 0 }),
      words,
    );
  });
