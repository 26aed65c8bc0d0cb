import { constants, type Stats } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { TransportError } from '@/lib/model/transport-error';
import type { Budget } from '../shared/budget';
import { asConnectionFault } from '../shared/faults';
import { decodeName, listingFilter } from '../shared/names';
import { blockBytes } from '../shared/payload-blocks';
import type { SourceFile } from '../transport';
import { type Disk, hasErrno, nullOn } from './disk';
import type { PortFolder } from './port-folder';

const batchSize = 500;
/** Without O_NONBLOCK, a pipe that took a file's place would hang the call. */
const readFlags = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;

export async function* listFiles(folder: PortFolder, fileMask: string): AsyncGenerator<SourceFile[]> {
  const { disk } = folder;
  const directory = await folder.locate();
  const isWanted = listingFilter(fileMask);
  const describe = async (bytes: Buffer): Promise<SourceFile[]> => {
    const name = decodeName(bytes);
    if (name === null || !isWanted(name)) return [];
    const stats = await disk.short((fs) => fs.lstat(join(directory, name))).catch(nullOn('ENOENT'));
    return stats?.isFile() ? [sourceFile(name, stats)] : [];
  };
  const names = await disk.call(() => readdir(directory, { encoding: 'buffer' })).catch(asConnectionFault);
  for (let start = 0; start < names.length; start += batchSize) {
    const batch = await Promise.all(names.slice(start, start + batchSize).map(describe)).catch(asConnectionFault);
    yield batch.flat();
    await setImmediate();
  }
}

export async function* fetchFile(folder: PortFolder, memory: Budget, file: SourceFile): AsyncGenerator<Buffer> {
  const path = join(await folder.locate(), file.name);
  const reservedBytes = Math.min(file.size ?? 0, blockBytes);
  await memory.take(reservedBytes);
  try {
    const stats = yield* readBlocks(folder.disk, path, file.size ?? 0);
    if (!stats.isFile() || versionOf(stats) !== file.version)
      throw new TransportError({ code: 'source-changed', path });
  } catch (error) {
    if (!hasErrno(error, 'ENOENT', 'ELOOP', 'EISDIR', 'ESPIPE')) throw error;
    await folder.locate();
    throw new TransportError({ code: 'source-changed', path });
  } finally {
    memory.give(reservedBytes);
  }
}

export async function removeFile(folder: PortFolder, file: SourceFile): Promise<void> {
  const path = join(await folder.locate(), file.name);
  const stats = await folder.disk.short((fs) => fs.lstat(path)).catch(nullOn('ENOENT'));
  if (!stats?.isFile() || versionOf(stats) !== file.version) return;
  await folder.disk.short((fs) => fs.unlink(path), stats.size).catch(nullOn('ENOENT'));
}

/** Yields up to `size` bytes, never through a link, and returns the file's state after the last of them. */
export async function* readBlocks(disk: Disk, path: string, size: number): AsyncGenerator<Buffer, Stats> {
  const descriptor = await disk.open(path, readFlags);
  let position = 0;
  try {
    while (position < size) {
      const block = Buffer.allocUnsafeSlow(Math.min(blockBytes, size - position));
      const bytesRead = await disk.short((fs) => fs.read(descriptor, block, 0, block.length, position), size);
      if (bytesRead === 0) throw new TransportError({ code: 'source-changed', path });
      position += bytesRead;
      yield block.subarray(0, bytesRead);
    }
    return await disk.short((fs) => fs.fstat(descriptor));
  } finally {
    await disk.tidy((fs) => fs.close(descriptor));
  }
}

function sourceFile(name: string, stats: Stats): SourceFile {
  // FAT and some shares keep whole or even seconds. Other file systems follow the kernel's tick.
  const precisionMs = stats.mtimeMs % 1000 === 0 ? 2000 : 20;
  return { name, version: versionOf(stats), size: stats.size, modifiedAt: Math.floor(stats.mtimeMs), precisionMs };
}

function versionOf(stats: Stats): string {
  return `${stats.size}:${stats.mtimeMs}`;
}
