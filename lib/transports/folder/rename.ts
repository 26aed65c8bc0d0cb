import { type Disk, hasErrno, nullOn } from './disk';

/** The names that any port is about to take with a plain rename, which would replace what another put there. */
const reservedPaths = new Set<string>();

/** Renames without ever replacing a file. */
export class ExclusiveRename {
  #canLink = true;

  constructor(private readonly disk: Disk) {}

  /** False if the name is taken. A hard link is the one way to give a name that can never replace another. */
  async run(from: string, to: string): Promise<boolean> {
    const { disk } = this;
    if (this.#canLink) {
      try {
        await disk.short((fs) => fs.link(from, to));
        await disk.tidy((fs) => fs.unlink(from));
        return true;
      } catch (error) {
        if (hasErrno(error, 'EEXIST')) return false;
        if (!hasErrno(error, 'EPERM', 'EACCES', 'ENOTSUP', 'ENOSYS', 'EMLINK', 'EXDEV', 'EISDIR')) throw error;
        this.#canLink = false;
      }
    }
    if (reservedPaths.has(to)) return false;
    reservedPaths.add(to);
    try {
      if (await disk.short((fs) => fs.lstat(to)).catch(nullOn('ENOENT'))) return false;
      await disk.short((fs) => fs.rename(from, to));
      return true;
    } finally {
      reservedPaths.delete(to);
    }
  }
}
