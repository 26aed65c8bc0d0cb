import type { FileInfo } from 'basic-ftp';
import type { Control } from './control';
import type { RemoteFolder } from './remote-folder';

type Known = { listed: string; firstListedAt: number; askedAt: number; modifiedAt: number | null };

/** LIST gives times to the minute at best. */
export const listPrecisionMs = 60_000;

/** Null where the server will not say. */
export async function modifiedTime(control: Control, path: string): Promise<number | null> {
  const { text } = await control.ask(`MDTM ${path}`);
  const [, ...parts] = /^213 (\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)/.exec(text) ?? [];
  return Date.parse(`${parts.slice(0, 3).join('-')}T${parts.slice(3).join(':')}Z`) || null;
}

/**
 * Exact times for a server without MLSD, whose listing could hide a second write in the same minute. Asking costs a
 * round trip for each file, so an answer is kept once the listed minute must be over, until the file's line changes.
 */
export class ModifiedTimes {
  #before = new Map<string, Known>();
  #now = new Map<string, Known>();

  constructor(private readonly folder: RemoteFolder) {}

  /** Forgets the files that the last listing did not have. */
  beginListing(): void {
    this.#before = this.#now;
    this.#now = new Map();
  }

  async of({ name, size, rawModifiedAt }: FileInfo): Promise<number | null> {
    const listed = `${size} ${rawModifiedAt}`;
    const askedAt = performance.now();
    const earlier = this.#before.get(name);
    let known = earlier?.listed === listed ? earlier : undefined;
    if (!known || known.askedAt - known.firstListedAt < listPrecisionMs) {
      const modifiedAt = await this.folder.pool.run((control) => modifiedTime(control, this.folder.pathOf(name)));
      known = { listed, firstListedAt: known?.firstListedAt ?? askedAt, askedAt, modifiedAt };
    }
    this.#now.set(name, known);
    return known.modifiedAt;
  }
}
