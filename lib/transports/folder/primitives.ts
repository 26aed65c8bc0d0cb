import { randomUUID } from 'node:crypto';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { coalesced } from '@/lib/disk/coalesced';
import { fsync } from '@/lib/disk/system-calls';
import { Budget } from '@/lib/model/budget';
import type { Cause } from '@/lib/model/cause';
import { TransportError } from '@/lib/model/transport-error';
import { temporaryName } from '../folder-like/names';
import type { Entry, Facts, Look, Primitives, Refusal, RenameOptions, Written } from '../folder-like/primitives';
import { asPossiblyLanded } from '../shared/faults';
import { blockBytes, blocksHeld, payloadBlocks } from '../shared/payload-blocks';
import type { OutgoingFile } from '../transport';
import { type Disk, DiskError, hasErrno, nullOn } from './disk';
import { factsOf, listEntries } from './listing';
import type { PortFolder } from './port-folder';
import { readBlocks } from './read-file';
import { ExclusiveRename } from './rename';
import { writeDurably } from './write-file';

const sessionMemoryBytes = 16 * 1024 ** 2;

/** A folder on this machine, or on a share that is mounted here. */
export class LocalFolder implements Primitives {
  readonly features = { renameReplaces: 'never' } as const;
  readonly #disk: Disk;
  readonly #exclusiveRename: ExclusiveRename;

  constructor(
    private readonly folder: PortFolder,
    private readonly memory = new Budget(sessionMemoryBytes),
  ) {
    this.#disk = folder.disk;
    this.#exclusiveRename = new ExclusiveRename(folder.disk);
  }

  get isOpen(): boolean {
    return this.#disk.isOpen;
  }

  get mountPoint(): string | undefined {
    return this.folder.mountPoint;
  }

  locationOf(name: string): string {
    return join(this.folder.path, name);
  }

  error(code: Cause['code'], name: string, detail?: string): TransportError {
    return new TransportError({ code, path: this.locationOf(name), detail });
  }

  async stat(name: string): Promise<Look> {
    try {
      return factsOf(await this.#disk.short((fs) => fs.lstat(this.folder.pathOf(name))));
    } catch (error) {
      return (await this.#refusalFrom(error)).cause.code === 'path-missing' ? 'absent' : 'unknown';
    }
  }

  list(isWanted: (name: string) => boolean): AsyncIterable<Entry[]> {
    return listEntries(this.folder, isWanted);
  }

  async *read(name: string, expectedBytes: number | null, from = 0): AsyncGenerator<Buffer, Facts> {
    await this.folder.locate();
    const release = await this.#reserve(Math.min(expectedBytes ?? blockBytes, blockBytes));
    try {
      return factsOf(yield* readBlocks(this.#disk, this.folder.pathOf(name), expectedBytes ?? 0, from));
    } catch (error) {
      throw await this.#refusalFrom(error);
    } finally {
      release();
    }
  }

  async write(name: string, file: OutgoingFile): Promise<Written> {
    await this.folder.locate();
    const release = await this.#reserve('path' in file.content ? Math.min(file.size, blocksHeld * blockBytes) : 0);
    try {
      return {
        stored: factsOf(await writeDurably(this.#disk, this.folder.pathOf(name), payloadBlocks(file), file.size)),
      };
    } catch (error) {
      throw await this.#refusalFrom(error);
    } finally {
      release();
    }
  }

  async rename(from: string, to: string, { replaces, ticket, into = this }: RenameOptions): Promise<Refusal | null> {
    // A file that is being sent has just been written there.
    await (ticket ? ticket.ready : this.folder.locate());
    const [fromPath, toPath] = [this.folder.pathOf(from), (into as LocalFolder).folder.pathOf(to)];
    try {
      if (!replaces)
        return (await this.#exclusiveRename.run(fromPath, toPath, into !== this)) ? null : this.error('name-taken', to);
      // Replacing a large file takes as long as deleting it.
      await this.#disk.short((fs) => fs.rename(fromPath, toPath), ticket ? Infinity : 0);
      return null;
    } catch (error) {
      return this.#refusalFrom(error).catch((failure) => {
        throw failure.isConnectionFault ? failure : asPossiblyLanded(failure);
      });
    }
  }

  async remove(name: string, { size }: Pick<Facts, 'size'> = { size: null }): Promise<Refusal | null> {
    try {
      await this.#disk.short((fs) => fs.unlink(this.folder.pathOf(name)), size ?? Infinity);
      return null;
    } catch (error) {
      return this.#refusalFrom(error);
    }
  }

  async copy(name: string, { size }: Pick<Facts, 'size'>, into: Primitives, to: string): Promise<Refusal | null> {
    const target = into as LocalFolder;
    const temporary = temporaryName(randomUUID());
    const blocks = readBlocks(this.#disk, this.folder.pathOf(name), size ?? 0);
    try {
      await writeDurably(this.#disk, target.folder.pathOf(temporary), blocks, size ?? 0);
    } catch (error) {
      return this.#refusalFrom(error);
    }
    const refusal = await target.rename(temporary, to, { replaces: false });
    await (refusal ? target.remove(temporary) : target.flush());
    return refusal;
  }

  async makeFolder(name: string): Promise<Refusal | null> {
    await this.folder.locate();
    return this.#disk
      .call(() => mkdir(this.folder.pathOf(name)))
      .then(
        () => null,
        (error) => this.#refusalFrom(error),
      );
  }

  async subfolder(name: string): Promise<Primitives> {
    return new LocalFolder(await this.folder.subfolder(name), this.memory);
  }

  async folderAt(path: string): Promise<Primitives> {
    return new LocalFolder(await this.folder.other(path), this.memory);
  }

  /** Windows, some shares and a folder that we may not read cannot be flushed. */
  readonly flush = coalesced(async () => {
    const disk = this.#disk;
    const cannot = nullOn('EACCES', 'EPERM', 'EISDIR', 'EINVAL', 'ENOTSUP', 'ENOSYS');
    const descriptor = await disk.open(this.folder.diskPath, 'r').catch(cannot);
    if (descriptor === null) return;
    await disk
      .call(() => fsync(descriptor))
      .catch(cannot)
      .finally(() => disk.tidy((fs) => fs.close(descriptor)));
  });

  close(): void {
    this.#disk.close();
  }

  /** Waits for memory and a descriptor. Answers with the function that gives them back. */
  async #reserve(memoryBytes: number): Promise<() => void> {
    const { openFiles } = this.#disk.lane;
    await this.memory.take(memoryBytes);
    await openFiles.take(1);
    return () => {
      openFiles.give(1);
      this.memory.give(memoryBytes);
    };
  }

  /** Throws what is no answer about one name: a time-out, a fault of our own, or a folder that has gone. */
  async #refusalFrom(error: unknown): Promise<Refusal> {
    if (hasErrno(error, 'ENOENT', 'ENOTDIR', 'ESTALE')) await this.folder.locate();
    if (error instanceof DiskError && !error.isLinkFailure) return error;
    throw error;
  }
}
