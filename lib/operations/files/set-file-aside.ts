import { requireFile } from '@/db/files/lookup';
import { requirePort } from '@/db/ports/load';
import { updateState } from '@/db/ports/state';
import { nextDueAt } from '@/db/queue/due';
import { markSetAside } from '@/db/queue/outcomes';
import { letOthersPass } from '@/db/queue/strict-order';
import { appendAudit } from '@/db/records/append';
import { Problem } from '@/lib/model/problem';
import type { Handler } from '../context';
import { viewOfFile } from './file-view';

/** It ends no backoff by itself. The console follows it with a manual send. */
export const setFileAside: Handler<'setFileAside'> = async (context, { id }) => {
  const setAside = await context.store.write(async (tx) => {
    const file = await requireFile(tx, id);
    const { name, portId } = file;
    const mayBlock = file.status === 'error' && file.direction === 'send' && !file.isSetAside;
    const isBlocking = mayBlock && (await requirePort(tx, portId)).options.automation.order === 'strict';
    if (file.status !== 'unsent' && !isBlocking) throw new Problem('conflict', 'file-not-unsent', { name });
    const { state } = await requirePort(tx, portId);
    if (state.inFlight.includes(file.seq)) throw new Problem('conflict', 'file-in-flight', { name });
    if (!isBlocking) await markSetAside(tx, file);
    await letOthersPass(tx, file);
    await updateState(tx, portId, { sendDueAt: await nextDueAt(tx, portId, tx.now) });
    await appendAudit(tx, context.by, 'file-set-aside', portId, { name, id });
    return requireFile(tx, id);
  });
  return viewOfFile(context, setAside);
};
