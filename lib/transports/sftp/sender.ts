import type { SftpSettings } from '@/lib/model/port-types/sftp';
import { asPossiblyLanded } from '../shared/faults';
import { temporaryName } from '../shared/names';
import { type Turn, Turnstile } from '../shared/turnstile';
import type { Delivery, OutgoingFile } from '../transport';
import { openFlags } from './client';
import { findEarlierTry } from './earlier-try';
import { FinalName } from './final-name';
import type { RemoteFolder } from './remote-folder';
import { asidePath, replaceBySteps } from './replace';
import { Refusal } from './replies';
import { upload } from './upload';

/** `look` comes when all earlier files are uploaded, and `name` when they have all asked for their names. */
type Turns = { look: Turn; name: Turn };

/** A file this large is not uploaded until its name is known to be free. */
const lookFirstBytes = 256 * 1024;

/** Uploads side by side. A turn is held only to send a request and not for its answer, so order costs no round trip. */
export class Sender {
  readonly #looks = new Turnstile();
  readonly #namings = new Turnstile();
  readonly #claimedNames = new Set<string>();

  constructor(
    private readonly folder: RemoteFolder,
    private readonly settings: SftpSettings,
  ) {}

  async send(file: OutgoingFile): Promise<Delivery> {
    const { folder, settings } = this;
    const turns = { look: this.#looks.take(), name: this.#namings.take() };
    let finalName: FinalName | null = null;
    try {
      const earlier = file.mayHaveLanded ? await this.#takeUpEarlierTry(file) : null;
      if (earlier?.isWhole) return { location: folder.pathOf(earlier.name), wasThere: true };
      if (!earlier && settings.ifExists !== 'overwrite') {
        finalName = new FinalName(folder, file, settings.ifExists, this.#claimedNames);
      }
      const location = settings.temporaryName
        ? await this.#sendAndRename(file, finalName, turns)
        : await this.#sendDirectly(file, finalName ?? folder.pathOf(earlier?.name ?? file.name), turns.name);
      return { location };
    } finally {
      finalName?.release();
      turns.look.release();
      turns.name.release();
    }
  }

  async #takeUpEarlierTry(file: OutgoingFile): ReturnType<typeof findEarlierTry> {
    const { folder, settings } = this;
    const temporary = folder.pathOf(temporaryName(file.id));
    if (settings.temporaryName) folder.client.remove(temporary);
    if (settings.temporaryName && settings.ifExists === 'overwrite') folder.client.remove(asidePath(temporary));
    return findEarlierTry(folder, file, settings);
  }

  async #sendAndRename(file: OutgoingFile, finalName: FinalName | null, turns: Turns): Promise<string> {
    const { folder } = this;
    const temporary = folder.pathOf(temporaryName(file.id));
    if (file.size > lookFirstBytes) await finalName?.freePath();
    await upload(folder, file, { path: temporary, flags: openFlags.replace, isInOrder: file.mayHaveLanded });
    await turns.look.ready;
    finalName?.refresh();
    turns.look.release();
    let isRenaming = false;
    try {
      const path = finalName ? await finalName.freePath() : folder.pathOf(file.name);
      await turns.name.ready;
      isRenaming = !folder.client.link.failure;
      return await (finalName
        ? this.#rename(temporary, path, finalName, turns.name)
        : this.#replace(temporary, path, turns.name));
    } catch (error) {
      turns.name.release();
      if (isRenaming && error === folder.client.link.failure) asPossiblyLanded(error);
      await folder.client.remove(temporary).catch(() => {});
      throw error;
    }
  }

  async #rename(temporary: string, path: string, finalName: FinalName, turn: Turn): Promise<string> {
    const { client } = this.folder;
    const renamed = client.rename(temporary, path);
    turn.release();
    const refusal = await renamed;
    if (!refusal) return path;
    const isTaken = refusal.cause.code === 'name-taken' || !((await client.lstat(path)) instanceof Refusal);
    if (refusal.isMissing || !isTaken) return this.folder.fail(refusal, path);
    finalName.skip();
    return this.#rename(temporary, await finalName.freePath(), finalName, turn);
  }

  async #replace(temporary: string, path: string, turn: Turn): Promise<string> {
    const { client } = this.folder;
    if (client.extensions.has('posix-rename@openssh.com')) {
      const renamed = client.posixRename(temporary, path);
      turn.release();
      if (!(await renamed)) return path;
    }
    await replaceBySteps(this.folder, temporary, path);
    return path;
  }

  /** `target` is a path where what is there may be replaced. */
  async #sendDirectly(file: OutgoingFile, target: FinalName | string, turn: Turn): Promise<string> {
    const { link } = this.folder.client;
    const path = typeof target === 'string' ? target : await target.freePath();
    await turn.ready;
    let hasBegun = false;
    const onOpening = (): void => {
      hasBegun ||= !link.failure;
      turn.release();
    };
    const flags = typeof target === 'string' ? openFlags.replace : openFlags.createNew;
    await upload(this.folder, file, { path, flags, isInOrder: true, onOpening }).catch((error) => {
      throw hasBegun && link.failure ? asPossiblyLanded(error) : error;
    });
    return path;
  }
}
