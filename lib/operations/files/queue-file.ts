import { findInbox } from '@/db/inbox/inboxes';
import { accept, isQueueing } from '@/lib/intake/accept';
import { acceptIntoInbox } from '@/lib/intake/inbox';
import type { Handler } from '../context';
import { fileView } from './file-view';

export const queueFile: Handler<'queueFile'> = async ({ store, by, words }, { body, size, ...upload }) => {
  const inbox = isQueueing(store, upload.portId) ? null : await findInbox(store.read, upload.portId);
  const { file, wait } = inbox
    ? await acceptIntoInbox(store, inbox, { ...upload, body, size, by })
    : await accept(store, { direction: 'send', content: { body, size }, by, ...upload });
  return fileView(file, wait, words);
};
