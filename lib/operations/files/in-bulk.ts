import { scanFiles } from '@/db/files/search';
import { requirePort, type StoredPort } from '@/db/ports/load';
import * as queue from '@/db/queue/amend';
import { addToTally, type Tally } from '@/db/records/tally';
import type { Tx } from '@/db/store/connection';
import type { ParsedInputOf } from '@/lib/model/contract';
import type { Context, Handler } from '../context';
import { withPeriod } from '../paging';

type Progress = { before?: number | null; tally?: Tally };

const sliceFiles = 500;

/** A slice to a commit, from the newest file down, so that none that comes in meanwhile is touched. */
async function changeInSlices(
  { store, by }: Context,
  { fileIds, ...selection }: ParsedInputOf<'deleteFiles'>,
  action: string,
  change: (tx: Tx, port: StoredPort, seqs: number[]) => Promise<number>,
): Promise<{ count: number }> {
  const { portId } = selection;
  const filter = { ...withPeriod(selection), ids: fileIds };
  let progress: Progress = {};
  while (progress.before !== null) {
    const { before, tally } = progress;
    progress = await store.write(async (tx) => {
      const port = await requirePort(tx, portId);
      const page = await scanFiles(tx, filter, { before, limit: sliceFiles });
      const seqs = page.rows.map(({ seq }) => seq);
      const count = seqs.length > 0 ? await change(tx, port, seqs) : 0;
      return {
        before: page.before,
        tally: count > 0 ? await addToTally(tx, { by, action, portId }, tally, count) : tally,
      };
    });
  }
  return { count: progress.tally?.count ?? 0 };
}

export const requeueFiles: Handler<'requeueFiles'> = (context, selection) =>
  changeInSlices(context, { ...selection, status: selection.status ?? 'error' }, 'files-requeued', queue.requeueFiles);

export const deleteFiles: Handler<'deleteFiles'> = (context, selection) =>
  changeInSlices(
    context,
    selection,
    'files-deleted',
    async (tx, port, seqs) => (await queue.deleteFiles(tx, context.store.disk, port, seqs)).length,
  );
