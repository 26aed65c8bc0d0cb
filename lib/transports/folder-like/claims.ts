import { newClaimName } from './claim-names';
import { isClaimed, type ListedFile, noteRenamed } from './listed-file';
import type { Refusal } from './primitives';

/** Renames a source file to a name that the partner does not write to, so that no newer version can be taken for it. */
export class Claims {
  #state: 'untried' | 'work' | 'refused' | 'pointless' = 'untried';

  constructor(private readonly portMark: string) {}

  /** If the server refuses, the file is read where it is. `mayDispose` is asked with the claim name. */
  async claim(file: ListedFile, mayDispose: (claimName: string) => Promise<boolean> | boolean): Promise<void> {
    const { folder, looks } = file.directory;
    if (!folder.rename || isClaimed(file) || this.#state === 'pointless') return;
    const claimName = newClaimName(file.name, this.portMark);
    if (!(await mayDispose(claimName))) return;
    const hasGone = (refusal: Refusal | null): boolean =>
      refusal?.cause.code === 'path-missing' && this.#state === 'work';
    let refusal = await folder.rename(file.name, claimName, { replaces: true });
    // A file that is just being replaced can be refused in any words, so a refusal must come twice.
    if (refusal && !hasGone(refusal) && this.#state !== 'refused') {
      if ((await looks.inListing(file.name)) === 'absent') throw folder.error('source-changed', file.name);
      refusal = await folder.rename(file.name, claimName, { replaces: true });
    }
    // What takes its name from now on is another version, and must be claimed in its turn.
    if (hasGone(refusal)) throw folder.error('source-changed', file.name);
    if (!refusal) noteRenamed(file, claimName);
    if (this.#state === 'untried' || this.#state === 'refused') this.#state = refusal ? 'refused' : 'work';
  }

  /** For a server on which further claims would only leave more files under other names. */
  giveUp(): void {
    this.#state = 'pointless';
  }

  /**
   * Gives the file its name back, unless that could destroy a newer version. Otherwise the claim stays, and the next
   * listing finds it. A file that `willStay`, since it may not be read or removed, goes by a protocol's promise alone.
   */
  async release(file: ListedFile, willStay: boolean): Promise<void> {
    const { folder, looks } = file.directory;
    const { renameReplaces } = folder.features;
    const isSafe = renameReplaces === 'never' || (willStay && renameReplaces === 'against-protocol');
    try {
      if (!isSafe || !folder.rename || !isClaimed(file) || (await looks.at(file.name)) !== 'absent') return;
      if (!(await folder.rename(file.storedName, file.name, { replaces: false }))) noteRenamed(file, file.name);
    } catch {
      // The link has failed, which the next request will say.
    }
  }
}
