import { recentFilesNamed } from '@/db/files/deliveries';
import type { FileRow } from '@/db/queue/enqueue';
import type { Db } from '@/db/store/connection';

/** Allows for a partner's clock, and for listings that give only the minute. */
const toleranceMs = 10 * 60_000;

/** The mark that `ifExists: rename` puts before the extension. */
const renameMark = / \([\da-f-]+\)(?=(\.[^.]*)?$)/;

export const mayBeRenamed = (name: string): boolean => renameMark.test(name);

/** The outgoing files that could have arrived under this name, newest first. */
export async function outgoingAs(db: Db, name: string, beforeSeq?: number): Promise<FileRow[]> {
  const files: FileRow[] = [];
  for (const sentName of new Set([name, name.replace(renameMark, '')]))
    files.push(...(await recentFilesNamed(db, sentName, beforeSeq)));
  return files.filter(({ direction }) => direction === 'send').sort((a, b) => b.seq - a.seq);
}

/** A source file that was written well after a delivery is someone else's. */
export function mayStemFrom({ deliveredAt }: FileRow, modifiedAt: number): boolean {
  return deliveredAt !== null && modifiedAt <= deliveredAt + toleranceMs;
}
