import { portsTakingUploads } from '@/db/access/upload-ports';
import type { Handler } from '../context';
import { pageBySeq } from './page';

export const listUploadPorts: Handler<'listUploadPorts'> = ({ store }, paging) =>
  pageBySeq(
    'upload-ports',
    paging,
    (limit, before) => portsTakingUploads(store.read, limit, before),
    ({ id }) => ({ id }),
  );
