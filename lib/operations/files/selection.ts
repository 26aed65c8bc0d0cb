import type { FileFilter } from '@/db/files/filter';
import type { Db } from '@/db/store/connection';
import type { ParsedInputOf } from '@/lib/model/contract';
import { storedFilter } from '../stored-filter';

/** A change to many files takes this many to a commit. */
export const sliceFiles = 500;

export async function filterOf(db: Db, selection: ParsedInputOf<'countFiles'>): Promise<FileFilter> {
  const { fileIds, exceptFileIds, createdUntil } = selection;
  return {
    ...(await storedFilter(db, selection)),
    ids: fileIds,
    exceptIds: exceptFileIds,
    createdUntil: createdUntil ? Date.parse(createdUntil) : undefined,
  };
}
