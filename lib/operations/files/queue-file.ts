import { accept } from '@/lib/intake/accept';
import type { Handler } from '../context';
import { fileView } from './file-view';

export const queueFile: Handler<'queueFile'> = async ({ store, by, words }, { body, size, ...upload }) => {
  const { file, wait } = await accept(store, { ...upload, direction: 'send', content: { body, size }, by });
  return fileView(file, wait, words);
};
