import { findInbox } from '@/db/inbox/inboxes';
import { accept } from '@/lib/intake/accept';
import { acceptIntoInbox } from '@/lib/intake/inbox';
import type { Handler } from '../context';
import { fileView } from './file-view';

export const queueFile: Handler<'queueFile'> = async ({ store, by, words }, { body, size, ...upload }) => {
  const inbox = await findInbox(store.read, upload.portId);
  const { file, wait } = inbox
    ? await acceptIntoInbox(store, inbox, { ...upload, body, size, by })
    : await accept(store, { ...upload, direction: 'send', content: { body, size }, by });
  return fileView(file, wait, words);
};
