import type { FileRow } from '@/db/queue/enqueue';
import { appendAudit } from '@/db/records/append';
import { recheck } from '@/lib/intake/recheck';
import type { Cause } from '@/lib/model/cause';
import type { Context } from '../context';
import { readChecked, requireContent } from './content';

/** Answers with the received file that takes its place, or with why it is still rejected. */
export async function requeueRejected({ store, by }: Context, file: FileRow): Promise<FileRow | Cause> {
  const { id, name, portId } = file;
  const content = await requireContent(store, file);
  const kept = { file, content, bytes: () => readChecked(store, file, content) };
  return recheck(store, kept, (tx) => appendAudit(tx, by, 'file-requeued', portId, { name, id }));
}
