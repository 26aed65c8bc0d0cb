import { newClaimName } from './claim-names';
import type { ListedFile } from './listing';
import { freshForMs, isPresent, type Looks } from './looks';
import type { Facts, Primitives } from './primitives';
import { isSameVersion } from './version-check';

/**
 * Removes received files, and never a version that was not read. A file is first claimed: renamed to a name that the
 * partner does not write to. Where the server has no rename, the removal names the version, or follows a last look.
 */
export class Removal {
  #claims: 'untried' | 'work' | 'pointless' = 'untried';
  #mayDelete: Promise<boolean> | undefined;

  constructor(
    private readonly folder: Primitives,
    private readonly looks: Looks,
    private readonly portMark: string,
  ) {}

  /** Before the file is read. If the server refuses, the file is read where it is. */
  async claim(file: ListedFile): Promise<void> {
    const { folder } = this;
    if (!folder.rename || isClaimed(file) || this.#claims === 'pointless') return;
    const claimName = newClaimName(file.name, this.portMark);
    // Such a server's files cannot safely get their names back, so none is claimed that could not be deleted.
    if (folder.features.renameReplaces === 'often') {
      this.#mayDelete ??= folder.remove(claimName).then((refusal) => refusal?.cause.code !== 'permission');
      if (!(await this.#mayDelete)) return;
    }
    const refusal = await folder.rename(file.name, claimName, { replaces: true });
    if (!refusal) {
      file.key = claimName;
      if (this.#claims === 'untried') this.#claims = 'work';
    } else if (refusal.cause.code === 'path-missing' && this.#claims === 'work') {
      // It has gone. What takes its name from now on is another version, and must be claimed in its turn.
      throw folder.error('source-changed', file.name);
    }
  }

  /** A server that confirms a rename and then has no such file cannot be used in this way. */
  noteGone(file: ListedFile): void {
    if (isClaimed(file)) this.#claims = 'pointless';
  }

  async remove(file: ListedFile): Promise<void> {
    const { folder, looks } = this;
    const version = versionRead(file);
    // A writer that still has a claimed file open can add to it.
    const isJustRead = file.read !== undefined && performance.now() - file.read.at <= freshForMs;
    if (!(isClaimed(file) && isJustRead)) {
      const look = await looks.at(file.key);
      if (look === 'absent' || (isPresent(look) && !isSameVersion(look, version))) return;
      if (look === 'unknown' && !isClaimed(file) && !version.tag) throw folder.error('unchecked', file.name);
    }
    let refusal = await folder.remove(file.key, version);
    if (refusal?.cause.code === 'source-changed') {
      // Swift refuses the right tag of a file that came in parts. A second look tells that from a real change.
      const look = await looks.at(file.key);
      if (!isPresent(look) || !look.tag || !isSameVersion(look, version)) return;
      refusal = await folder.remove(file.key);
    }
    if (!refusal) this.#mayDelete = Promise.resolve(true);
    if (!refusal || (await looks.at(file.key)) === 'absent') return;
    // Further claims would only leave more files under other names.
    this.#claims = 'pointless';
    await this.leaveAfterRefusal(file);
    throw refusal;
  }

  /** A rename that may replace a file could destroy a newer version, so on most servers the claim stays, and is listed. */
  async leave(file: ListedFile): Promise<void> {
    if (this.folder.features.renameReplaces === 'never') await this.#giveNameBack(file);
  }

  /** A file that may not be read or deleted is going to stay, so here a protocol's promise not to replace is enough. */
  async leaveAfterRefusal(file: ListedFile): Promise<void> {
    if (this.folder.features.renameReplaces !== 'often') await this.#giveNameBack(file);
  }

  async #giveNameBack(file: ListedFile): Promise<void> {
    const { folder } = this;
    try {
      if (!folder.rename || !isClaimed(file) || (await this.looks.at(file.name)) !== 'absent') return;
      if (!(await folder.rename(file.key, file.name, { replaces: false }))) file.key = file.name;
    } catch {
      // It stays claimed, and the next listing finds it.
    }
  }
}

/** What the server said when the file was read, and from its listing whatever it did not say then. */
function versionRead(file: ListedFile): Omit<Facts, 'kind'> {
  const facts = file.read?.facts;
  return {
    size: facts?.size ?? file.size,
    modifiedAt: facts?.modifiedAt ?? file.modifiedAt,
    tag: facts?.tag ?? file.tag,
  };
}

function isClaimed({ name, key }: ListedFile): boolean {
  return key !== name;
}
