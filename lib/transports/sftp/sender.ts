import type { SftpSettings } from '@/lib/model/port-types/sftp';
import { asPossiblyLanded } from '../shared/faults';
import { temporaryName } from '../shared/names';
import { OrderGate, type Ticket } from '../shared/order-gate';
import type { Delivery, OutgoingFile } from '../transport';
import { openFlags } from './client';
import { findEarlierTry } from './earlier-try';
import { FinalName } from './final-name';
import type { RemoteFolder } from './remote-folder';
import { asidePath, replaceBySteps } from './replace';
import { Refusal } from './replies';
import { upload } from './upload';

/** `look` comes when all earlier files are uploaded, and `name` when they have all asked for their names. */
type Tickets = { look: Ticket; name: Ticket };

/** A file this large is not uploaded until its name is known to be free. */
const lookFirstBytes = 256 * 1024;

/** Uploads side by side. A ticket is held only to send a request and not for its answer, so order costs no round trip. */
export class Sender {
  readonly #looks = new OrderGate();
  readonly #namings = new OrderGate();
  readonly #claimedNames = new Set<string>();

  constructor(
    private readonly folder: RemoteFolder,
    private readonly settings: SftpSettings,
  ) {}

  async send(file: OutgoingFile): Promise<Delivery> {
    const { folder, settings } = this;
    const tickets = { look: this.#looks.take(), name: this.#namings.take() };
    let finalName: FinalName | null = null;
    try {
      const earlier = file.mayHaveLanded ? await this.#takeUpEarlierTry(file) : null;
      if (earlier?.isWhole) return { location: folder.pathOf(earlier.name), wasThere: true };
      if (!earlier && settings.ifExists !== 'overwrite') {
        finalName = new FinalName(folder, file, settings.ifExists, this.#claimedNames);
      }
      const location = settings.temporaryName
        ? await this.#sendAndRename(file, finalName, tickets)
        : await this.#sendDirectly(file, finalName ?? folder.pathOf(earlier?.name ?? file.name), tickets.name);
      return { location };
    } finally {
      finalName?.release();
      tickets.look.release();
      tickets.name.release();
    }
  }

  async #takeUpEarlierTry(file: OutgoingFile): ReturnType<typeof findEarlierTry> {
    const { folder, settings } = this;
    const temporary = folder.pathOf(temporaryName(file.id));
    if (settings.temporaryName) folder.client.remove(temporary);
    if (settings.temporaryName && settings.ifExists === 'overwrite') folder.client.remove(asidePath(temporary));
    return findEarlierTry(folder, file, settings);
  }

  async #sendAndRename(file: OutgoingFile, finalName: FinalName | null, tickets: Tickets): Promise<string> {
    const { folder } = this;
    const temporary = folder.pathOf(temporaryName(file.id));
    if (file.size > lookFirstBytes) await finalName?.freePath();
    await upload(folder, file, { path: temporary, flags: openFlags.replace, isInOrder: file.mayHaveLanded });
    await tickets.look.ready;
    finalName?.refresh();
    tickets.look.release();
    let isRenaming = false;
    try {
      const path = finalName ? await finalName.freePath() : folder.pathOf(file.name);
      await tickets.name.ready;
      isRenaming = !folder.client.link.failure;
      return await (finalName
        ? this.#rename(temporary, path, finalName, tickets.name)
        : this.#replace(temporary, path, tickets.name));
    } catch (error) {
      tickets.name.release();
      if (isRenaming && error === folder.client.link.failure) asPossiblyLanded(error);
      await folder.client.remove(temporary).catch(() => {});
      throw error;
    }
  }

  async #rename(temporary: string, path: string, finalName: FinalName, ticket: Ticket): Promise<string> {
    const { client } = this.folder;
    const renamed = client.rename(temporary, path);
    ticket.release();
    const refusal = await renamed;
    if (!refusal) return path;
    const isTaken = refusal.cause.code === 'name-taken' || !((await client.lstat(path)) instanceof Refusal);
    if (refusal.isMissing || !isTaken) return this.folder.fail(refusal, path);
    finalName.skip();
    return this.#rename(temporary, await finalName.freePath(), finalName, ticket);
  }

  async #replace(temporary: string, path: string, ticket: Ticket): Promise<string> {
    const { client } = this.folder;
    if (client.extensions.has('posix-rename@openssh.com')) {
      const renamed = client.posixRename(temporary, path);
      ticket.release();
      if (!(await renamed)) return path;
    }
    await replaceBySteps(this.folder, temporary, path);
    return path;
  }

  /** `target` is a path where what is there may be replaced. */
  async #sendDirectly(file: OutgoingFile, target: FinalName | string, ticket: Ticket): Promise<string> {
    const { link } = this.folder.client;
    const path = typeof target === 'string' ? target : await target.freePath();
    await ticket.ready;
    let hasBegun = false;
    const onOpening = (): void => {
      hasBegun ||= !link.failure;
      ticket.release();
    };
    const flags = typeof target === 'string' ? openFlags.replace : openFlags.createNew;
    await upload(this.folder, file, { path, flags, isInOrder: true, onOpening }).catch((error) => {
      throw hasBegun && link.failure ? asPossiblyLanded(error) : error;
    });
    return path;
  }
}
