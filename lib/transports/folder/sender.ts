import { rename } from 'node:fs/promises';
import { join } from 'node:path';
import { coalesced } from '@/lib/disk/coalesced';
import { fsync } from '@/lib/disk/system-calls';
import type { FolderSettings } from '@/lib/model/port-types/folder';
import { TransportError } from '@/lib/model/transport-error';
import type { Budget } from '../shared/budget';
import { asPossiblyLanded } from '../shared/faults';
import { candidateNames, temporaryName } from '../shared/names';
import { OrderGate, type Ticket } from '../shared/order-gate';
import { blockBytes } from '../shared/payload-blocks';
import { beginsFile } from '../shared/same-bytes';
import type { Delivery, OutgoingFile } from '../transport';
import { type Disk, DiskError, hasErrno, nullOn } from './disk';
import type { PortFolder } from './port-folder';
import { readBlocks } from './source';
import { writeDurably } from './write-file';

/** The names that any port is about to take with a plain rename, which would replace what another put there. */
const claimedPaths = new Set<string>();

export class Sender {
  readonly #orderGate = new OrderGate();
  readonly #disk: Disk;
  #canLink = true;

  constructor(
    private readonly folder: PortFolder,
    private readonly memory: Budget,
    private readonly ifExists: FolderSettings['ifExists'],
  ) {
    this.#disk = folder.disk;
  }

  async send(file: OutgoingFile): Promise<Delivery> {
    const ticket = this.#orderGate.take();
    try {
      const directory = await this.folder.locate();
      const earlierName = file.mayHaveLanded ? await this.#findEarlier(file, directory) : null;
      const name = await this.#deliver(file, directory, ticket, earlierName);
      await this.#flushFolder().catch(asPossiblyLanded);
      return { location: join(this.folder.path, name), ...(earlierName && { wasThere: true }) };
    } catch (error) {
      ticket.release();
      if (hasErrno(error, 'ENOENT', 'ENOTDIR', 'ESTALE')) await this.folder.locate();
      throw error;
    }
  }

  async #deliver(file: OutgoingFile, directory: string, ticket: Ticket, earlierName: string | null): Promise<string> {
    const temporary = join(directory, temporaryName(file.id));
    try {
      if (earlierName) return earlierName;
      if (file.size > blockBytes && this.ifExists === 'fail' && (await this.#exists(join(directory, file.name)))) {
        throw this.#nameTaken(file);
      }
      await this.#write(temporary, file);
      await ticket.ready;
      for (const name of candidateNames(file, this.ifExists)) {
        const isPlaced = await this.#place(temporary, join(directory, name)).catch((error) => {
          if (error instanceof DiskError && error.cause.code !== 'timeout') throw error;
          return asPossiblyLanded(error);
        });
        if (isPlaced) return name;
      }
      throw this.#nameTaken(file);
    } finally {
      ticket.release();
      await this.#disk.tidy((fs) => fs.unlink(temporary), file.size);
    }
  }

  async #write(path: string, file: OutgoingFile): Promise<void> {
    const reservedBytes = 'path' in file.content ? Math.min(file.size, 2 * blockBytes) : 0;
    await this.memory.take(reservedBytes);
    await writeDurably(this.#disk, path, file).finally(() => this.memory.give(reservedBytes));
  }

  /** False if the name is taken. A hard link is the one way to name a file that can never replace another. */
  async #place(temporary: string, path: string): Promise<boolean> {
    const move = (): Promise<boolean> => this.#disk.call(() => rename(temporary, path)).then(() => true);
    if (this.ifExists === 'overwrite') return move();
    if (this.#canLink) {
      try {
        await this.#disk.short((fs) => fs.link(temporary, path));
        return true;
      } catch (error) {
        if (hasErrno(error, 'EEXIST')) return false;
        if (!hasErrno(error, 'EPERM', 'EACCES', 'ENOTSUP', 'ENOSYS', 'EMLINK', 'EXDEV', 'EISDIR')) throw error;
        this.#canLink = false;
      }
    }
    if (claimedPaths.has(path)) return false;
    claimedPaths.add(path);
    try {
      return !(await this.#exists(path)) && (await move());
    } finally {
      claimedPaths.delete(path);
    }
  }

  async #findEarlier(file: OutgoingFile, directory: string): Promise<string | null> {
    for (const name of candidateNames(file, this.ifExists)) {
      const path = join(directory, name);
      const stats = await this.#disk.short((fs) => fs.lstat(path)).catch(nullOn('ENOENT'));
      if (!stats) break;
      if (!stats.isFile() || stats.size !== file.size) continue;
      const isSame = beginsFile(file, stats.size, () => readBlocks(this.#disk, path, stats.size));
      if (await isSame.catch(nullOn('ENOENT', 'EACCES'))) return name;
    }
    return null;
  }

  /** Makes the new names durable. Windows, some shares and a folder that we may not read cannot be flushed. */
  readonly #flushFolder = coalesced(async () => {
    const disk = this.#disk;
    const cannot = nullOn('EACCES', 'EPERM', 'EISDIR', 'EINVAL', 'ENOTSUP', 'ENOSYS');
    const descriptor = await disk.open(this.folder.path, 'r').catch(cannot);
    if (descriptor === null) return;
    await disk
      .call(() => fsync(descriptor))
      .catch(cannot)
      .finally(() => disk.tidy((fs) => fs.close(descriptor)));
  });

  async #exists(path: string): Promise<boolean> {
    return (await this.#disk.short((fs) => fs.lstat(path)).catch(nullOn('ENOENT'))) !== null;
  }

  #nameTaken(file: OutgoingFile): TransportError {
    return new TransportError({ code: 'name-taken', path: join(this.folder.path, file.name) });
  }
}
