import { deleteChannel, requireChannel } from '@/db/alerts/channels';
import { appendAudit } from '@/db/records/append';
import type { Handler } from '../context';

export const deleteAlertChannel: Handler<'deleteAlertChannel'> = ({ store, by }, { id }) =>
  store.write(async (tx) => {
    const channel = await requireChannel(tx, id);
    await deleteChannel(tx, channel);
    await appendAudit(tx, by, 'channel-deleted', null, { name: channel.name });
    return {};
  });
