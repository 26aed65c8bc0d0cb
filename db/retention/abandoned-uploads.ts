import { readdir, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { liveInstanceNames } from '../instances';
import { incomingPath } from '../payloads/disk';
import type { Store } from '../store/store';

const pathsIn = async (directory: string): Promise<string[]> =>
  (await readdir(directory).catch(() => [])).map((name) => join(directory, name));

async function isUntouchedSince(folder: string, cutoff: number): Promise<boolean> {
  const entries = await Promise.all([folder, ...(await pathsIn(folder))].map((path) => stat(path).catch(() => null)));
  return entries.every((entry) => entry !== null && entry.mtimeMs < cutoff);
}

/**
 * An instance clears its own half-written files when it starts. This is for those that never start again. One that is
 * only just joining is not live yet, so a folder that was written to since `cutoff` stays too.
 */
export async function sweepAbandonedUploads({ read, dataDir, instance }: Store, cutoff: number): Promise<void> {
  const inUse = [instance, ...(await liveInstanceNames(read))].map((name) => incomingPath(dataDir, name));
  for (const folder of await pathsIn(dirname(incomingPath(dataDir, instance)))) {
    if (!inUse.includes(folder) && (await isUntouchedSince(folder, cutoff)))
      await rm(folder, { recursive: true, force: true });
  }
}
