import { setImmediate } from 'node:timers/promises';
import { isPresent } from '../folder-like/looks';
import type { Entry, Facts, Look } from '../folder-like/primitives';
import { asConnectionFault } from '../shared/faults';
import type { Control } from './control';
import { type Listed, noFacts, parseLine } from './entries';
import { type FactCommand, FileFacts } from './file-facts';
import type { Listing } from './listing';
import { enterFolder } from './login';
import { listPrecisionMs, ModifiedTimes } from './modified-times';
import type { Pool } from './pool';
import { isDone } from './replies';

const batchSize = 1000;

/** What the server says of a folder's files. What its listing leaves out is asked for each file. */
export class FolderView {
  readonly #prefix: string;
  readonly #facts = new FileFacts();
  readonly #times = new ModifiedTimes(async (name) => (await this.#ask('MDTM', name))?.modifiedAt ?? null);
  /** A server's MLSD and MDTM may be in different time zones, so a look goes by the listing's means. */
  #listsTimes: boolean;

  constructor(
    private readonly pool: Pool,
    private readonly listing: Listing,
    private readonly needsTimes: boolean,
  ) {
    // Files go by full path, so a folder that is replaced is followed. Where paths are not Unix-like, names go alone.
    this.#prefix = listing.path.startsWith('/') ? listing.path.replace(/\/?$/, '/') : '';
    this.#listsTimes = listing.hasFacts;
  }

  pathOf(name: string): string {
    return this.#prefix + name;
  }

  /** Throws a connection fault if the folder has gone. */
  async enter(control: Control): Promise<void> {
    await enterFolder(control, this.listing.path).catch(asConnectionFault);
  }

  stat(control: Control, name: string): Promise<Look> {
    const timeFrom = this.#listsTimes ? 'MLST' : 'MDTM';
    return this.#facts.look(control, this.pathOf(name), this.needsTimes ? timeFrom : null);
  }

  async *list(isWanted: (name: string) => boolean): AsyncGenerator<Entry[]> {
    const { command, lines, gap } = await this.pool.run(async (control) => {
      await this.enter(control);
      return this.listing.read(control);
    });
    this.#times.beginListing();
    for (let start = 0; start < lines.length; start += batchSize) {
      await setImmediate();
      const batch = lines
        .slice(start, start + batchSize)
        .flatMap((line) => parseLine(command, line, this.pool.server.codec) ?? []);
      const needsFacts = ({ name, kind, problem }: Listed): boolean =>
        !problem && (kind ?? 'file') === 'file' && !/[\r\n\0/]/.test(name) && isWanted(name);
      yield await Promise.all(batch.map(async (line) => entryOf(needsFacts(line) ? await this.#complete(line) : line)));
    }
    if (gap) yield [{ ...entryOf({ ...noFacts, name: gap.reply }), problem: gap.problem }];
  }

  async #complete(line: Listed): Promise<Listed> {
    const { name } = line;
    if (line.kind === null && (await this.#isFolder(name))) return { ...line, kind: 'folder' };
    const size = line.size ?? (await this.#ask('SIZE', name))?.size ?? null;
    this.#listsTimes = line.modifiedAt !== null;
    const modifiedAt = line.modifiedAt ?? (this.needsTimes ? await this.#times.of(line) : null);
    return { ...line, size, modifiedAt };
  }

  #isFolder(name: string): Promise<boolean> {
    return this.pool.run(async (control) => {
      const isFolder = isDone(await control.ask(`CWD ${this.pathOf(name)}`));
      if (isFolder) await this.enter(control);
      return isFolder;
    });
  }

  async #ask(command: FactCommand, name: string): Promise<Facts | null> {
    const answer = await this.pool.run((control) => this.#facts.ask(control, command, this.pathOf(name)));
    return isPresent(answer) ? answer : null;
  }
}

function entryOf({ listedTime, ...line }: Listed): Entry {
  const time = line.modifiedAt ?? listedTime;
  const precisionMs = line.modifiedAt === null ? listPrecisionMs : 1000;
  return { ...line, version: time ? `${line.size}:${time}` : null, precisionMs };
}
