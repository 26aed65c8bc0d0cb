import { scanFiles } from '@/db/files/search';
import { requirePort } from '@/db/ports/load';
import * as queue from '@/db/queue/amend';
import type { FileRow } from '@/db/queue/enqueue';
import { supersededSeqs } from '@/db/queue/order';
import { isRejected } from '@/db/queue/rejections';
import { addToTally, type Tally } from '@/db/records/tally';
import type { Handler } from '../context';
import { requeueRejected } from './requeue-rejected';
import { filterOf, sliceFiles } from './selection';

/** A slice to a commit, from the newest file down. A file that would land on a newer version is left out. */
export const requeueFiles: Handler<'requeueFiles'> = async (context, selection) => {
  const { store, by } = context;
  const { portId, status = 'error' } = selection;
  const filter = await filterOf(store.read, { ...selection, status });
  let progress: { before?: number | null; tally?: Tally; superseded: number; rejected: FileRow[] } = {
    superseded: 0,
    rejected: [],
  };
  const rejected: FileRow[] = [];
  while (progress.before !== null) {
    const { before, tally, superseded } = progress;
    progress = await store.write(async (tx) => {
      const port = await requirePort(tx, portId);
      const page = await scanFiles(tx, filter, { before, limit: sliceFiles });
      const chosen = page.rows.map(({ seq }) => seq);
      const leftOut = await supersededSeqs(tx, chosen, port.state.inFlight);
      const seqs = chosen.filter((seq) => !leftOut.has(seq));
      const count = seqs.length > 0 ? await queue.requeueFiles(tx, port, seqs) : 0;
      const deed = { by, action: 'files-requeued', portId };
      return {
        before: page.before,
        tally: count > 0 ? await addToTally(tx, deed, tally, count) : tally,
        superseded: superseded + leftOut.size,
        rejected: page.rows.filter(isRejected),
      };
    });
    rejected.push(...progress.rejected);
  }
  let count = progress.tally?.count ?? 0;
  // Oldest first, so that they are routed in the order in which they came.
  for (const file of rejected.reverse()) if ('id' in (await requeueRejected(context, file))) count++;
  return { count, superseded: progress.superseded };
};
