import type { DiskPath } from '@/lib/disk/system-calls';
import { type Disk, DiskError, hasErrno, nullOn } from './disk';

/** The names that any port is about to take with a plain rename, which would replace what another put there. */
const reservedPaths = new Set<string>();

/** Renames without ever replacing a file. */
export class ExclusiveRename {
  #canLink = true;

  constructor(private readonly disk: Disk) {}

  /** False if the name is taken. `isMove`: it leads into another folder, and has failed unless the old name goes. */
  async run(from: DiskPath, to: DiskPath, isMove: boolean): Promise<boolean> {
    const { disk } = this;
    const isLinked = this.#canLink ? await this.#link(from, to, isMove) : null;
    if (isLinked === null) return this.#lookAndRename(from, to);
    if (!isLinked) return false;
    if (!isMove) await disk.tidy((fs) => fs.unlink(from));
    else {
      await disk
        .short((fs) => fs.unlink(from))
        .catch(async (error) => {
          if (error instanceof DiskError && !hasErrno(error, 'ENOENT')) await disk.tidy((fs) => fs.unlink(to));
          throw error;
        });
    }
    return true;
  }

  /** A hard link is the one way to give a name that can never replace another. Null where there are none. */
  async #link(from: DiskPath, to: DiskPath, isMove: boolean): Promise<boolean | null> {
    try {
      await this.disk.short((fs) => fs.link(from, to));
      return true;
    } catch (error) {
      if (hasErrno(error, 'EEXIST')) return false;
      if (!hasErrno(error, 'EPERM', 'EACCES', 'ENOTSUP', 'ENOSYS', 'EMLINK', 'EXDEV', 'EISDIR')) throw error;
      if (!isMove) this.#canLink = false;
      return null;
    }
  }

  async #lookAndRename(from: DiskPath, to: DiskPath): Promise<boolean> {
    const { disk } = this;
    const key = typeof to === 'string' ? to : to.toString('latin1');
    if (reservedPaths.has(key)) return false;
    reservedPaths.add(key);
    try {
      if (await disk.short((fs) => fs.lstat(to)).catch(nullOn('ENOENT'))) return false;
      await disk.short((fs) => fs.rename(from, to));
      return true;
    } finally {
      reservedPaths.delete(key);
    }
  }
}
