import { StartError } from '@/db/store/errors';
import { openStore, type Store, type StoreOptions } from '@/db/store/store';
import { wordsFor } from '@/lib/i18n/words';
import { Problem } from '@/lib/model/problem';

/** The system's and SQLite's own messages do not say which folder they mean, or which flag sets it. */
export function openData(options: StoreOptions): Promise<Store> {
  return openStore(options).catch((error: NodeJS.ErrnoException) => {
    if (error.syscall || error.code?.startsWith('SQLITE_'))
      throw new StartError(`${options.dataDir} cannot be used as the data directory (--data-dir): ${error.message}`);
    throw error instanceof Problem ? new StartError(wordsFor('en', 'UTC').phrase('errors', error)) : error;
  });
}
