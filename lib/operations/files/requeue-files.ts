import { scanFiles } from '@/db/files/search';
import { requirePort } from '@/db/ports/load';
import * as queue from '@/db/queue/amend';
import { addToTally, type Tally } from '@/db/records/tally';
import type { Handler } from '../context';
import { filterOf, sliceFiles } from './selection';

/** A slice to a commit, from the newest file down. */
export const requeueFiles: Handler<'requeueFiles'> = async ({ store, by }, selection) => {
  const { portId, status = 'error' } = selection;
  const filter = await filterOf(store.read, { ...selection, status });
  let progress: { before?: number | null; tally?: Tally } = {};
  while (progress.before !== null) {
    const { before, tally } = progress;
    progress = await store.write(async (tx) => {
      const port = await requirePort(tx, portId);
      const page = await scanFiles(tx, filter, { before, limit: sliceFiles });
      const seqs = page.rows.map(({ seq }) => seq);
      const count = seqs.length > 0 ? await queue.requeueFiles(tx, port, seqs) : 0;
      const deed = { by, action: 'files-requeued', portId };
      return { before: page.before, tally: count > 0 ? await addToTally(tx, deed, tally, count) : tally };
    });
  }
  return { count: progress.tally?.count ?? 0 };
};
