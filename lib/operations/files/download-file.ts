import { markCollected, requireFile } from '@/db/files/lookup';
import { appendAudit } from '@/db/records/append';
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
    if (file.status === 'received' && !file.isCollected) await store.write((tx) => markCollected(tx, file.seq));
  }

  return { name, size, body: body() };
};
