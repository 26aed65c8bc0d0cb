import { requireFile } from '@/db/files/lookup';
import type { Handler } from '../context';
import { requireContent } from './content';

export const checkDownload: Handler<'checkDownload'> = async ({ store }, { id }) => {
  await requireContent(store, await requireFile(store.read, id));
  return {};
};
