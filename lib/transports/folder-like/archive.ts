import { randomUUID } from 'node:crypto';
import { TransportError } from '@/lib/model/transport-error';
import { directoryOf } from './directory';
import { FinalName, type Target } from './final-name';
import { type ListedFile, versionRead } from './listed-file';
import { isListingRefusal } from './looks';
import type { Primitives, Refusal } from './primitives';

/** The folder that received files are moved to. It is never created, and nothing in it is overwritten. */
export class Archive {
  #target: Promise<Target | Refusal> | undefined;

  constructor(
    private readonly root: Primitives,
    private readonly path: string,
  ) {}

  /** A folder that is missing is the fault of the move alone: the files are received all the same. */
  open(): Promise<Target | Refusal> {
    this.#target ??= this.root.folderAt(this.path).then(
      (folder): Target => ({ ...directoryOf(folder), ifExists: 'rename', reservedNames: new Set() }),
      (error) => {
        this.#target = undefined;
        if (isListingRefusal(error)) return new TransportError(error.cause);
        throw error;
      },
    );
    return this.#target;
  }

  /** A name that is taken gets a number. */
  async take(file: ListedFile): Promise<Refusal | null> {
    const target = await this.open();
    if (target instanceof TransportError) return target;
    if (!file.directory.looks.trustsAbsence) target.looks.distrustAbsence();
    const finalName = new FinalName(target, { id: randomUUID(), name: file.name });
    try {
      // FTP makes this check by itself, and elsewhere a move cannot replace.
      if (target.folder.features.renameReplaces === 'against-protocol') await target.looks.checkAbsence();
      for (; ; finalName.skip()) {
        await finalName.findFree();
        // Only the last name, which has an id in it, is sure to be free where no look can tell.
        if (finalName.isUnchecked && !finalName.isLast) continue;
        const refusal = await move(file, target.folder, finalName.name);
        if (!refusal) target.looks.noteTaken(finalName.name);
        if (refusal?.cause.code !== 'name-taken') return refusal;
      }
    } catch (error) {
      this.#target = undefined;
      if (isListingRefusal(error)) return new TransportError(error.cause);
      throw error;
    } finally {
      finalName.release();
    }
  }
}

/** By a rename, or else by a copy and a removal: for a store without renames, and between two disks. */
async function move(file: ListedFile, into: Primitives, name: string): Promise<Refusal | null> {
  const { folder } = file.directory;
  const refusal = folder.rename && (await folder.rename(file.storedName, name, { replaces: false, into }));
  if (refusal === null || !folder.copy || refusal?.cause.code === 'name-taken') return refusal ?? null;
  const version = versionRead(file);
  return (await folder.copy(file.storedName, version, into, name)) ?? folder.remove(file.storedName, version);
}
