import { markCollected, requireFile } from '@/db/files/lookup';
import { loadPort } from '@/db/ports/load';
import { appendAudit } from '@/db/records/append';
import { dropIfNotKept } from '@/db/retention/port-contents';
import type { Handler } from '../context';
import { readChecked, requireContent } from './content';

export const downloadFile: Handler<'downloadFile'> = async ({ store, by }, { id }) => {
  const file = await requireFile(store.read, id);
  const { name, size } = file;
  const content = await requireContent(store, file);
  await store.write((tx) => appendAudit(tx, by, 'file-downloaded', file.portId, { name, id }));

  /** A download that breaks off never gets to the end, so ours still counts as the only copy. */
  async function* body(): AsyncIterable<Uint8Array> {
    yield* readChecked(store, file, content);
    if (file.status !== 'received' || file.isCollected) return;
    await store.write(async (tx) => {
      await markCollected(tx, file.seq);
      await dropIfNotKept(tx, store.disk, await loadPort(tx, file.portId), [file.seq]);
    });
  }

  return { name, size, body: body() };
};
