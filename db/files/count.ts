import { count } from 'drizzle-orm';
import type { FileCounts } from '@/lib/model/contract/port-view';
import { loadPort } from '../ports/load';
import { countAllFiles } from '../records/totals';
import { slicesOf } from '../scan';
import type { Db } from '../store/connection';
import { type FileFilter, isAmong, planOf } from './filter';

/** How many files of each status fit the filter. The running totals answer where they can. */
export async function countMatching(db: Db, filter: FileFilter): Promise<FileCounts> {
  const { files } = db.t;
  const plan = await planOf(db, filter);
  const { span, keys, isNamed, seqs } = plan;
  if (!span.isInside && !isNamed && !seqs) {
    const totals = filter.portId ? (await loadPort(db, filter.portId))?.state : await countAllFiles(db);
    if (totals) return countsOf(totals, filter);
  }

  const counts = { unsent: 0, success: 0, error: 0, received: 0 };
  const slices = seqs ? [isAmong(db, seqs, plan, isNamed)] : slicesOf(db, files, { span, keys, tried: [isNamed] });
  for await (const where of slices) {
    const rows = await db.q
      .select({ status: files.status, files: count() })
      .from(files)
      .where(where)
      .groupBy(files.status);
    for (const row of rows) counts[row.status] += row.files;
  }
  return counts;
}

function countsOf(totals: FileCounts, { status }: FileFilter): FileCounts {
  const of = (name: keyof FileCounts): number => ((status ?? name) === name ? totals[name] : 0);
  return { unsent: of('unsent'), success: of('success'), error: of('error'), received: of('received') };
}
