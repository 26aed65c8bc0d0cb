import { requireFile } from '@/db/files/lookup';
import { ownerOf } from '@/db/files/remove';
import { deleteFiles } from '@/db/queue/amend';
import { appendAudit } from '@/db/records/append';
import { Problem } from '@/lib/model/problem';
import type { Handler } from '../context';

export const deleteFile: Handler<'deleteFile'> = ({ store, by }, { id }) =>
  store.write(async (tx) => {
    const { seq, portId, name } = await requireFile(tx, id);
    const { length: count } = await deleteFiles(tx, store.disk, await ownerOf(tx, portId), [seq]);
    if (count === 0) throw new Problem('conflict', 'file-in-flight', { name });
    await appendAudit(tx, by, 'file-deleted', portId, { name, id });
    return {};
  });
