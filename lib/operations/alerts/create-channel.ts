import { randomUUID } from 'node:crypto';
import { insertChannel, listChannels } from '@/db/alerts/channels';
import { appendAudit } from '@/db/records/append';
import { newWebhookSecret } from '@/lib/alerts/webhook';
import { Problem } from '@/lib/model/problem';
import type { Handler } from '../context';
import { channelSettings } from './channel-settings';
import { channelView } from './channel-view';

const mostChannels = 100;

export const createAlertChannel: Handler<'createAlertChannel'> = async ({ store, by, words }, typed) => {
  const generatedSecret = typed.type === 'webhook' && !typed.secret ? newWebhookSecret() : undefined;
  const filter = { partners: [], priorities: [], events: [] };
  const defaults = {
    type: typed.type,
    name: '',
    locale: words.locale,
    timeZone: words.timeZone,
    enabled: true,
    filter,
  };
  const settings = await channelSettings(store.vault, defaults, { ...typed, secret: generatedSecret ?? typed.secret });
  const channel = await store.write(async (tx) => {
    if ((await listChannels(tx)).length >= mostChannels)
      throw new Problem('conflict', 'channels-many', { limit: mostChannels });
    await appendAudit(tx, by, 'channel-created', null, { name: settings.name });
    return insertChannel(tx, { ...settings, id: randomUUID(), createdAt: tx.now });
  });
  return { ...channelView(channel, words), ...(generatedSecret && { generatedSecret }) };
};
