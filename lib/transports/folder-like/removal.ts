import { TransportError } from '@/lib/model/transport-error';
import { DoubtfulRemoval } from '../transport';
import type { Archive } from './archive';
import { Claims } from './claims';
import { isClaimed, type ListedFile, type Trigger, versionRead } from './listed-file';
import { freshForMs, isPresent } from './looks';
import type { Refusal } from './primitives';
import { isSameVersion } from './version-check';

/**
 * Deletes received files or moves them away, and never a version that was not read. A file is first claimed. Where the
 * server has no rename, the removal names the version, or follows a last look.
 */
export class Removal {
  readonly #claims: Claims;
  #mayDelete: Promise<boolean> | undefined;
  #wasLastRefused = false;

  constructor(
    portMark: string,
    /** Null where files are deleted. */
    private readonly archive: Archive | null,
  ) {
    this.#claims = new Claims(portMark);
  }

  /** Before the file is read. Its trigger goes first, so that one which comes afterwards is a newer file's. */
  async claim(file: ListedFile): Promise<void> {
    const { trigger } = file;
    if (trigger) {
      trigger.claiming ??= this.claim(trigger.file);
      await trigger.claiming;
    }
    await this.#claims.claim(file, (claimName) => this.#mayDispose(file, claimName));
  }

  /** The trigger goes first: a crash then leaves a claimed file, which needs none. */
  async remove(file: ListedFile): Promise<void> {
    // An unclaimed file that may have to be read again needs its trigger for that.
    const mayBeDoubtful = file.calledAbsent !== undefined && !isClaimed(file);
    let triggerRefusal = file.trigger && !mayBeDoubtful ? await this.#disposeIfLast(file.trigger) : null;
    const refusal = await this.#dispose(file);
    if (file.trigger && mayBeDoubtful && !(refusal instanceof DoubtfulRemoval))
      triggerRefusal = await this.#disposeIfLast(file.trigger);
    if (refusal || triggerRefusal) throw refusal ?? triggerRefusal;
  }

  leave(file: ListedFile, willStay = false): Promise<void> {
    return this.#claims.release(file, willStay);
  }

  /** The file could not be read. A claimed one that is not there shows that the server's renames are no use. */
  async noteRefusal(file: ListedFile, isAbsent: boolean): Promise<void> {
    if (!isAbsent) await this.#claims.release(file, true);
    else if (isClaimed(file)) this.#claims.giveUp();
  }

  /** A file that cannot be disposed of is better not claimed, above all where it cannot safely get its name back. */
  #mayDispose({ directory: { folder } }: ListedFile, claimName: string): Promise<boolean> | boolean {
    if (this.#wasLastRefused) return false;
    if (this.archive) return this.archive.open().then((target) => !(target instanceof TransportError));
    if (folder.features.renameReplaces !== 'often') return true;
    this.#mayDelete ??= folder.remove(claimName).then((refusal) => refusal?.cause.code !== 'permission');
    return this.#mayDelete;
  }

  async #disposeIfLast(trigger: Trigger): Promise<Refusal | null> {
    return --trigger.waitingFiles === 0 ? this.#dispose(trigger.file) : null;
  }

  async #dispose(file: ListedFile): Promise<Refusal | null> {
    const { folder, looks } = file.directory;
    const { calledAbsent } = file;
    const version = versionRead(file);
    const isShort = calledAbsent !== undefined && calledAbsent.readBytes < (file.size ?? 0);
    // A writer that still has a claimed file open can add to it.
    const isJustRead = file.read !== undefined && performance.now() - file.read.at <= freshForMs;
    // Before a move, the look also shows whether "no such file" can be believed of the archive's names.
    if (!isClaimed(file) || !isJustRead || isShort || (calledAbsent && this.archive)) {
      const look = await looks.atListed(file.storedName);
      const isOwnTrigger = isClaimed(file) && !file.read;
      if (look === 'absent' || (isPresent(look) && !isOwnTrigger && !isSameVersion(look, version))) return null;
      if (look === 'unknown' && !isClaimed(file) && !version.tag) return folder.error('unchecked', file.name);
      // It is either a mailbox's next file, however alike, or the same one after a wrong answer.
      if (calledAbsent && !isClaimed(file) && looks.trustsAbsence)
        return new DoubtfulRemoval(folder.error('unchecked', file.name).cause);
      if (isShort) {
        await this.leave(file);
        return folder.error('incomplete', file.name, `${calledAbsent.readBytes} / ${file.size}`);
      }
    }
    let refusal = await (this.archive ? this.archive.take(file) : folder.remove(file.storedName, version));
    if (refusal?.cause.code === 'source-changed') {
      // Swift refuses the right tag of a file that came in parts. A second look tells that from a real change.
      const look = await looks.at(file.storedName);
      if (!isPresent(look) || !look.tag || !isSameVersion(look, version)) return null;
      if (!this.archive) refusal = await folder.remove(file.storedName);
    }
    if (!refusal) [this.#mayDelete, this.#wasLastRefused] = [Promise.resolve(true), false];
    if (!refusal || (await looks.atListed(file.storedName)) === 'absent') return null;
    this.#wasLastRefused = true;
    await this.#claims.release(file, true);
    return refusal;
  }
}
