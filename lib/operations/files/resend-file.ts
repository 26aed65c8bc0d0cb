import { requireFile } from '@/db/files/lookup';
import { sharePayload } from '@/db/payloads/rows';
import { enqueueFiles, type FileRow } from '@/db/queue/enqueue';
import { appendAudit } from '@/db/records/append';
import { Problem } from '@/lib/model/problem';
import type { Handler } from '../context';
import { payloadOf, requireContent } from './content';
import { viewOfFile } from './file-view';

export const resendFile: Handler<'resendFile'> = async (context, { id }) => {
  const { store, by } = context;
  const first = await requireFile(store.read, id);
  if (first.status !== 'success') throw new Problem('conflict', 'file-not-delivered');
  await requireContent(store, first);
  const { portId, name, originalName, folder, size, sha256 } = first;
  const [queued] = await store.write(async (tx) => {
    // Read again, since the contents may have expired in the meantime.
    const payloadSeq = payloadOf(await requireFile(tx, id));
    await sharePayload(tx, payloadSeq);
    await appendAudit(tx, by, 'file-resent', portId, { name, id });
    const origin = { kind: 'resend', fileId: id } as const;
    return enqueueFiles(tx, portId, [
      { name, originalName, folder, content: { payloadSeq, size, sha256 }, by, origin },
    ]);
  });
  return viewOfFile(context, queued?.file as FileRow);
};
