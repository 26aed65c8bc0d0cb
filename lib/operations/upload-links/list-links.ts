import { selectLinks } from '@/db/inbox/links';
import { requirePort } from '@/db/ports/load';
import { pageBySeq } from '../access/page';
import type { Handler } from '../context';
import { linkView } from './link-view';

export const listUploadLinks: Handler<'listUploadLinks'> = async ({ store }, { portId, ...paging }) => {
  await requirePort(store.read, portId);
  return pageBySeq('upload-links', paging, (limit, before) => selectLinks(store.read, portId, limit, before), linkView);
};
