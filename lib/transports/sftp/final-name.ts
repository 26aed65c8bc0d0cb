import type { SftpSettings } from '@/lib/model/port-types/sftp';
import { candidateNames } from '../shared/names';
import type { OutgoingFile } from '../transport';
import type { RemoteFolder } from './remote-folder';
import { type Attributes, Refusal } from './replies';

const freshForMs = 1000;

/**
 * Finds the name that a file will take. Some servers let a rename replace a file, so each name is looked up first.
 * The first look starts at once, and shares the upload's round trip.
 */
export class FinalName {
  #name = '';
  /** Null for a name that another file in flight is about to take. */
  #look: Promise<Attributes | Refusal> | null = null;
  #lookedAt = 0;
  readonly #candidates: Iterator<string>;

  constructor(
    private readonly folder: RemoteFolder,
    private readonly file: OutgoingFile,
    ifExists: SftpSettings['ifExists'],
    /** The names that the session's files in flight are about to take. */
    private readonly claimed: Set<string>,
  ) {
    this.#candidates = candidateNames(file, ifExists);
    this.skip();
  }

  /** Looks again if the upload, or the wait for its turn, was long. */
  refresh(): void {
    if (this.#look && performance.now() - this.#lookedAt > freshForMs) this.#lookUp();
  }

  /** The path of the first name that is free, as far as the account can see. Throws `name-taken` if there is none. */
  async freePath(): Promise<string> {
    while (!((await this.#look) instanceof Refusal)) this.skip();
    return this.folder.pathOf(this.#name);
  }

  /** Goes on to the next name. Throws `name-taken` if there is none. */
  skip(): void {
    this.release();
    const next = this.#candidates.next();
    if (next.done)
      throw this.folder.client.link.error({ code: 'name-taken', path: this.folder.pathOf(this.file.name) });
    this.#name = next.value;
    if (this.claimed.has(this.#name)) return;
    this.claimed.add(this.#name);
    this.#lookUp();
  }

  release(): void {
    if (this.#look) this.claimed.delete(this.#name);
    this.#look = null;
  }

  #lookUp(): void {
    this.#look = this.folder.look(this.folder.pathOf(this.#name));
    this.#lookedAt = performance.now();
  }
}
