import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { and, isNotNull } from 'drizzle-orm';
import * as z from 'zod';
import { type Db, inList, param, prepared } from '../store/connection';
import type { Store } from '../store/store';

const namesAtOnce = 500;
const diskNameSchema = z.uuid();

const selectNamed = prepared((db) => {
  const { diskName } = db.t.payloads;
  return db.q
    .select({ diskName })
    .from(db.t.payloads)
    .where(and(isNotNull(diskName), inList(db, diskName, param('names'), 'text')));
});

async function unnamedOf(db: Db, names: string[]): Promise<string[]> {
  const rows = await selectNamed(db).execute({ names: JSON.stringify(names) });
  const named = new Set(rows.map(({ diskName }) => diskName));
  return names.filter((name) => !named.has(name));
}

const namesIn = (directory: string): Promise<string[]> => readdir(directory).catch(() => []);

/** Removes the payload files that no row names and that were last written before `cutoff`. A crash can leave such. */
export async function sweepOrphans({ read, disk }: Store, cutoff: number, signal: AbortSignal): Promise<void> {
  for (const folder of await namesIn(disk.directory)) {
    const names = (await namesIn(join(disk.directory, folder))).filter(
      (name) => diskNameSchema.safeParse(name).success,
    );
    while (names.length > 0 && !signal.aborted) {
      for (const diskName of await unnamedOf(read, names.splice(0, namesAtOnce))) {
        const file = await stat(disk.pathOf(diskName)).catch(() => null);
        if (file && file.mtimeMs < cutoff) await disk.discard({ diskName });
      }
    }
  }
}
