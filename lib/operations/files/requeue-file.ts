import { findFile, requireFile } from '@/db/files/lookup';
import { requirePort } from '@/db/ports/load';
import { requeueFiles } from '@/db/queue/amend';
import { supersededSeqs } from '@/db/queue/order';
import { isRejected } from '@/db/queue/rejections';
import { appendAudit } from '@/db/records/append';
import { Problem } from '@/lib/model/problem';
import type { Handler } from '../context';
import { viewOfFile } from './file-view';
import { requeueRejected } from './requeue-rejected';

export const requeueFile: Handler<'requeueFile'> = async (context, { id, force }) => {
  const found = await requireFile(context.store.read, id);
  if (isRejected(found)) {
    const outcome = await requeueRejected(context, found);
    if ('id' in outcome) return viewOfFile(context, outcome);
    throw new Problem('conflict', 'file-still-rejected', {
      name: found.name,
      cause: context.words.cause(outcome).message,
    });
  }
  const requeued = await context.store.write(async (tx) => {
    const file = await requireFile(tx, id);
    if (file.status !== 'error') throw new Problem('conflict', 'file-not-in-error');
    const port = await requirePort(tx, file.portId);
    if (!force && (await supersededSeqs(tx, [file.seq], port.state.inFlight)).size > 0)
      throw new Problem('conflict', 'file-superseded', { name: file.name });
    await requeueFiles(tx, port, [file.seq]);
    await appendAudit(tx, context.by, 'file-requeued', file.portId, { name: file.name, id });
    // One that could not be fetched is gone now, and comes anew with the next receive.
    return (await findFile(tx, id)) ?? file;
  });
  return viewOfFile(context, requeued);
};
