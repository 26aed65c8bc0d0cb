import { posix } from 'node:path';
import { maskFilter } from '@/lib/model/file-mask';
import { isFileName } from '@/lib/model/file-name';
import type { LeftOutReason } from '@/lib/model/left-out';
import { triggerFilter } from '@/lib/model/trigger-name';
import { readClaimName } from './claim-names';
import { isUnfinished } from './names';
import type { Entry, FolderLikeSettings } from './primitives';

/** Deeper folders are left out, since a server can show a link to a parent as a folder. */
const deepestLevel = 16;

/** What a source does with an entry: receives it, enters it, keeps it as a trigger, ignores it or leaves it out. */
export type Role = 'file' | 'folder' | 'trigger' | 'unwanted' | LeftOutReason;

/** A port's rules for what it receives. */
export class Selection {
  readonly fitsMask: (name: string) => boolean;
  readonly #isTrigger: (name: string) => boolean;

  constructor(
    readonly settings: FolderLikeSettings,
    private readonly portMark: string,
  ) {
    this.fitsMask = maskFilter(settings.fileMask);
    this.#isTrigger = settings.receiveTrigger ? triggerFilter(settings.receiveTrigger) : () => false;
  }

  readonly isWanted = (name: string): boolean =>
    this.fitsMask(name) || this.#isTrigger(name) || readClaimName(name) !== null;

  /** `path` leads to the entry from the receive folder. */
  roleOf({ name, kind, problem }: Entry, path: string): Role {
    if (problem === 'listing-cut' || problem === 'listing-unreadable') return problem;
    if (kind === 'folder') return this.#roleOfFolder(name, path, problem);
    const claim = readClaimName(name);
    const ownName = claim?.name ?? name;
    const isOurs = claim?.portMark === this.portMark;
    const isTrigger = this.#isTrigger(ownName);
    const isSafe = isFileName(ownName);
    // Our own claim is taken whatever the mask is now, since nobody else will look for it under that name.
    if (!isOurs && !isTrigger && !this.fitsMask(isSafe ? ownName : asPlainName(ownName))) return 'unwanted';
    if (problem) return problem;
    if (kind === 'other') return 'not-a-file';
    if (!isSafe) return 'name-unsafe';
    if (claim && !isOurs) return 'claimed';
    if (isTrigger) return 'trigger';
    return !claim && isUnfinished(name) ? 'unfinished' : 'file';
  }

  #roleOfFolder(name: string, path: string, problem: Entry['problem']): Role {
    if (name.startsWith('.')) return 'unwanted';
    if (this.#isOwnFolder(path)) return 'unwanted';
    if (!this.settings.subfolders || path.split('/').length > deepestLevel) return 'subfolder';
    return problem ?? (isFileName(name) ? 'folder' : 'name-unsafe');
  }

  /** The port would receive again what it has moved or sent there. */
  #isOwnFolder(path: string): boolean {
    const { receivePath, sendPath, afterReceive, movePath } = this.settings;
    const plain = (...parts: string[]): string =>
      posix.join('/', ...parts.map((part) => part.replaceAll('\\', '/')), '/').toLowerCase();
    return [sendPath, afterReceive === 'move' && movePath].some((own) => {
      if (!own) return false;
      // Where only one of the paths is absolute, the account's home is unknown, and the ends must do.
      const isAlike = posix.isAbsolute(own) === posix.isAbsolute(receivePath);
      const [ours, theirs] = [plain(own), plain(receivePath, path)];
      return isAlike ? ours === theirs : ours.endsWith(theirs) || theirs.endsWith(ours);
    });
  }
}

/** A mask passes over paths and line breaks, and a name that holds one must be shown all the same. */
function asPlainName(name: string): string {
  return name.replace(/^\.+|[\p{Cc}/\\]/gu, '_');
}
