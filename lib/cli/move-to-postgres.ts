import { join, resolve } from 'node:path';
import { StartError } from '@/db/store/errors';
import { movedFileName, moveToPostgres } from '@/db/store/move-to-postgres';
import type { StoreFlags } from './options';
import { printTable } from './print';

export async function move({ databaseUrl, ...flags }: StoreFlags): Promise<void> {
  if (!databaseUrl) throw new StartError('Give the empty PostgreSQL database to move to, with --database-url.');
  const dataDir = resolve(flags.dataDir);
  printTable(['TABLE', 'ROWS'], [...(await moveToPostgres(dataDir, databaseUrl))]);
  console.log('Moved to PostgreSQL. Every table has the same count there as in SQLite.');
  console.log('From now on, serve this data directory with the same --database-url.');
  console.log(`The SQLite file is now ${join(dataDir, movedFileName)}. Delete it once all is well.`);
}
