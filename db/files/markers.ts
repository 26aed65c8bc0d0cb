import { and, isNotNull } from 'drizzle-orm';
import { markedSeq } from '../queue/order';
import { type Key, slicesOf } from '../scan';
import type { Db } from '../store/connection';
import { type FileFilter, isAmong, planOf, seqsWhere } from './filter';

/** The names of the Unsent markers that do not fit the filter, and wait for a file that does. */
export async function markersLeftBy(db: Db, portId: string, filter: FileFilter): Promise<string[]> {
  const { files } = db.t;
  const plan = await planOf(db, filter);
  const named = plan.seqs && new Set(plan.seqs);
  const keys: Key[] = [
    [files.portId, portId],
    [files.status, 'unsent'],
  ];
  const names: string[] = [];
  for await (const where of slicesOf(db, files, { keys })) {
    const markers = await db.q
      .select({ seq: files.seq, name: files.name, marked: markedSeq.mapWith(Number) })
      .from(files)
      .where(and(where, isNotNull(markedSeq)));
    const seqs = markers.flatMap(({ seq, marked }) => [seq, marked]).filter((seq) => named?.has(seq) ?? true);
    const isFitting = seqs.length > 0 && isAmong(db, seqs, plan, plan.isNamed);
    const fitting = new Set(isFitting ? await seqsWhere(db, isFitting, seqs.length) : []);
    for (const { seq, name, marked } of markers) if (fitting.has(marked) && !fitting.has(seq)) names.push(name);
  }
  return names;
}
