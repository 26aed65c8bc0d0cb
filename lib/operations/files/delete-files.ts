import { countMatching } from '@/db/files/count';
import { requirePortOrRecords } from '@/db/files/lookup';
import { deleteAndAudit, ownerOf } from '@/db/files/remove';
import { scanFiles } from '@/db/files/search';
import { fileStatusSchema } from '@/lib/model/contract/files';
import { Problem } from '@/lib/model/problem';
import type { Handler } from '../context';
import { filterOf, sliceFiles } from './selection';

/** A slice to a commit, from the newest file down, so that none that comes in meanwhile is touched. */
export const deleteFiles: Handler<'deleteFiles'> = async ({ store, by }, { expected, ...selection }) => {
  const { portId } = selection;
  await requirePortOrRecords(store.read, portId);
  const filter = await filterOf(store.read, selection);
  if (expected) {
    const counts = await countMatching(store.read, filter);
    if (fileStatusSchema.options.some((status) => counts[status] > expected[status]))
      throw new Problem('conflict', 'selection-changed');
  }

  let progress: { before?: number | null; count: number } = { count: 0 };
  while (progress.before !== null) {
    const { before, count } = progress;
    progress = await store.write(async (tx) => {
      const page = await scanFiles(tx, filter, { before, limit: sliceFiles });
      const seqs = page.rows.map(({ seq }) => seq);
      const deleted = await deleteAndAudit(tx, store.disk, by, await ownerOf(tx, portId), seqs);
      return { before: page.before, count: count + deleted };
    });
  }
  return { count: progress.count };
};
