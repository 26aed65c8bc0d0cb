import type { Dir, Dirent, Stats } from 'node:fs';
import { opendir } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { listedName } from '../folder-like/name-encoding';
import type { Entry, Facts } from '../folder-like/primitives';
import { nullOn } from './disk';
import type { PortFolder } from './port-folder';

const batchSize = 500;
const noFacts = { size: null, modifiedAt: null, version: null, precisionMs: 0 };

export async function* listEntries(folder: PortFolder, isWanted: (name: string) => boolean): AsyncGenerator<Entry[]> {
  const { disk, codec } = folder;
  const directory = await folder.locate();
  const prefix = join(String(directory), sep);

  async function describe(found: Dirent<Buffer>): Promise<Entry | null> {
    const named = listedName(found.name, codec);
    if (named.problem || !found.isFile() || !isWanted(named.name)) return { ...named, ...noFacts, kind: kindOf(found) };
    const path = codec ? folder.pathOf(named.name) : prefix + named.name;
    try {
      return entryOf(named.name, await disk.short((fs) => fs.lstat(path)));
    } catch (error) {
      return nullOn('ENOENT')(error);
    }
  }

  // In batches, since a whole listing of many thousands would fill the memory and hold up the pages.
  const options = { encoding: 'buffer' as BufferEncoding, bufferSize: batchSize };
  const opened = await disk.call(() => opendir(directory, options), closeQuietly);
  try {
    for (let isLast = false; !isLast; await setImmediate()) {
      const batch = await disk.call(() => readBatch(opened, disk.isOurOwn));
      isLast = batch.length < batchSize;
      yield (await Promise.all(batch.map(describe))).filter((entry) => entry !== null);
    }
  } finally {
    closeQuietly(opened);
  }
}

async function readBatch(directory: Dir, isOurOwnDisk: boolean): Promise<Dirent<Buffer>[]> {
  const batch: Dirent<Buffer>[] = [];
  while (batch.length < batchSize) {
    const found = isOurOwnDisk ? directory.readSync() : await directory.read();
    if (!found) break;
    batch.push(found as unknown as Dirent<Buffer>);
  }
  return batch;
}

function closeQuietly(directory: Dir): void {
  directory.close().catch(() => {});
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
