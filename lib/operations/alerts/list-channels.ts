import { listChannels } from '@/db/alerts/channels';
import type { Handler } from '../context';
import { channelView } from './channel-view';

export const listAlertChannels: Handler<'listAlertChannels'> = async ({ store, words }) => ({
  items: (await listChannels(store.read)).map((channel) => channelView(channel, words)),
  nextCursor: null,
});
