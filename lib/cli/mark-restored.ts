import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { markAsRestored } from '@/db/backup/restore';
import { StartError } from '@/db/store/errors';
import { keyFileName } from '@/db/store/vault';
import { openData } from './open-data';
import type { StoreFlags } from './options';

export async function markRestored({ dataDir, databaseUrl }: StoreFlags): Promise<void> {
  // Opening a mistyped path would make a new installation there, and leave the copy unmarked.
  if (!existsSync(join(dataDir, keyFileName)))
    throw new StartError(`There is no Breakwater installation in ${dataDir}. Check --data-dir.`);
  const store = await openData({ dataDir, databaseUrl });
  const { unsentFiles } = await store.write(markAsRestored).finally(() => store.close());
  console.log(`Marked as a restored copy. Unsent files that may have been delivered: ${unsentFiles}.`);
  console.log('No file moves until an admin releases it, in the console or with "breakwater release".');
}
