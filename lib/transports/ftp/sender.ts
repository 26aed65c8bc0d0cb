import type { FtpSettings } from '@/lib/model/port-types/ftp';
import { TransportError } from '@/lib/model/transport-error';
import { asPossiblyLanded } from '../shared/faults';
import { candidateNames, temporaryName } from '../shared/names';
import { OrderGate, type Ticket } from '../shared/order-gate';
import type { Delivery, OutgoingFile } from '../transport';
import type { Control } from './control';
import type { RemoteFolder } from './remote-folder';
import { asidePath, rename, replaceBySteps } from './rename';
import { isDone } from './replies';
import { findEarlierTry, upload } from './upload';

/** `connection` comes when all earlier files hold the connection that will name them, and `name` when they are named. */
type Tickets = { connection: Ticket; name: Ticket };

/** A file this large is not uploaded until its name is known to be free. */
const lookFirstBytes = 256 * 1024;

/**
 * Uploads side by side, and names in order. A file waits for its name with a connection in hand only when every
 * earlier file has one too, so however few there are, none waits for ever.
 */
export class Sender {
  readonly #connections = new OrderGate();
  readonly #namings = new OrderGate();
  /** The paths that files in flight are about to take, with their ids. */
  readonly #claims = new Map<string, string>();

  constructor(
    private readonly folder: RemoteFolder,
    private readonly settings: FtpSettings,
  ) {}

  async send(file: OutgoingFile): Promise<Delivery> {
    const tickets = { connection: this.#connections.take(), name: this.#namings.take() };
    try {
      const earlier = file.mayHaveLanded ? await this.folder.pool.run((control) => this.#takeUp(control, file)) : null;
      if (earlier?.isWhole) return { location: earlier.path, wasThere: true };
      return await (this.settings.temporaryName
        ? this.#sendAndRename(file, tickets)
        : this.#sendDirectly(file, tickets.name, earlier?.path));
    } finally {
      for (const [path, id] of this.#claims) if (id === file.id) this.#claims.delete(path);
      tickets.connection.release();
      tickets.name.release();
    }
  }

  async #takeUp(control: Control, file: OutgoingFile): ReturnType<typeof findEarlierTry> {
    const { folder, settings } = this;
    const earlier = await findEarlierTry(folder, control, file, settings);
    if (!earlier || !settings.temporaryName) return earlier;
    const temporary = folder.pathOf(temporaryName(file.id));
    for (const leftover of [temporary, asidePath(temporary)]) await control.ask(`DELE ${leftover}`);
    return earlier;
  }

  async #sendAndRename(file: OutgoingFile, tickets: Tickets): Promise<Delivery> {
    const { folder, settings } = this;
    const temporary = folder.pathOf(temporaryName(file.id));
    const reply = await folder.pool.run(async (control) => {
      if (file.size > lookFirstBytes && settings.ifExists === 'fail') await this.#freePath(control, file, false);
      return upload(folder, control, file, temporary);
    });
    await tickets.connection.ready;
    const control = await folder.pool.take();
    tickets.connection.release();
    control.hasOffered = true;
    try {
      const path = await this.#freePath(control, file, true);
      const renamed = await rename(control, temporary, path, tickets.name.ready);
      if (isDone(renamed)) return { location: path, reply };
      if (settings.ifExists === 'overwrite' && (await replaceBySteps(folder, control, temporary, path)))
        return { location: path, reply };
      const isTaken = settings.ifExists !== 'overwrite' && (await folder.has(control, path));
      return await folder.explain(control, control.refusal(renamed, { path, ...(isTaken && { code: 'name-taken' }) }));
    } catch (error) {
      tickets.name.release();
      await control.ask(`DELE ${temporary}`).catch(() => {});
      throw error;
    } finally {
      folder.pool.give(control);
    }
  }

  /** `begunPath` holds the beginning of this very file, and so may be replaced. */
  async #sendDirectly(file: OutgoingFile, ticket: Ticket, begunPath: string | undefined): Promise<Delivery> {
    await ticket.ready;
    return this.folder.pool.run(async (control) => {
      const path = begunPath ?? (await this.#freePath(control, file, true));
      try {
        return { location: path, reply: await upload(this.folder, control, file, path, ticket.release) };
      } catch (error) {
        // With the link gone, what was written could not be removed.
        throw control.failure ? asPossiblyLanded(error) : error;
      }
    });
  }

  /** FTP has no rename that refuses to overwrite, so it looks first. */
  async #freePath(control: Control, file: OutgoingFile, claims: boolean): Promise<string> {
    const { folder, settings } = this;
    if (settings.ifExists === 'overwrite') return folder.pathOf(file.name);
    for (const name of candidateNames(file, settings.ifExists)) {
      const path = folder.pathOf(name);
      if (claims && (this.#claims.get(path) ?? file.id) !== file.id) continue;
      if (claims) this.#claims.set(path, file.id);
      if (!(await folder.has(control, path))) return path;
    }
    throw new TransportError({ code: 'name-taken', host: control.server.host, path: folder.pathOf(file.name) });
  }
}
