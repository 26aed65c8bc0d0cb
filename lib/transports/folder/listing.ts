import type { Dirent, Stats } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { listedName } from '../folder-like/names';
import type { Entry, Facts } from '../folder-like/primitives';
import { nullOn } from './disk';
import type { PortFolder } from './port-folder';

const batchSize = 500;
const noFacts = { size: null, modifiedAt: null, version: null, precisionMs: 0 };

export async function* listEntries(folder: PortFolder, isWanted: (name: string) => boolean): AsyncGenerator<Entry[]> {
  const { disk } = folder;
  const directory = await folder.locate();

  async function describe(found: Dirent<Buffer>): Promise<Entry[]> {
    const named = listedName(found.name);
    if (named.problem || !found.isFile() || !isWanted(named.name))
      return [{ ...named, ...noFacts, kind: kindOf(found) }];
    const stats = await disk.short((fs) => fs.lstat(join(directory, named.name))).catch(nullOn('ENOENT'));
    return stats ? [entryOf(named.name, stats)] : [];
  }

  const all = await disk.call(() => readdir(directory, { encoding: 'buffer', withFileTypes: true }));
  for (let start = 0; start < all.length; start += batchSize) {
    yield (await Promise.all(all.slice(start, start + batchSize).map(describe))).flat();
    await setImmediate();
  }
}

export function factsOf(stats: Stats): Facts {
  return { kind: kindOf(stats), size: stats.size, modifiedAt: stats.mtimeMs };
}

function kindOf(found: Pick<Stats, 'isFile' | 'isDirectory'>): Facts['kind'] {
  if (found.isFile()) return 'file';
  return found.isDirectory() ? 'folder' : 'other';
}

function entryOf(name: string, stats: Stats): Entry {
  const { size, mtimeMs: modifiedAt, ctimeMs: changeMark } = stats;
  // FAT and some shares keep whole or even seconds. Other file systems follow the kernel's tick.
  const precisionMs = modifiedAt % 1000 === 0 ? 2000 : 20;
  return { name, kind: kindOf(stats), size, modifiedAt, version: `${size}:${modifiedAt}`, precisionMs, changeMark };
}
