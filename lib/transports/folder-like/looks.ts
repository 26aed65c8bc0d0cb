import { coalesced } from '@/lib/disk/coalesced';
import { TransportError } from '@/lib/model/transport-error';
import type { Facts, Look, Primitives } from './primitives';

/** How long an answer about a name is relied on. */
export const freshForMs = 1000;

type Listing = { entries: Map<string, Facts>; isComplete: boolean; endedAt: number };

export function isPresent(look: Look): look is Facts {
  return typeof look === 'object';
}

/** Finds out about names. Where the server will not say, the folder's listing is asked instead. */
export class Looks {
  #recent: Listing | null = null;
  readonly #wanted = new Set<string>();
  /** Some servers answer "no such file" for every file that the account may not see. */
  #isAbsenceTrue = true;
  #isAbsenceChecked = false;
  #isListingRefused = false;

  constructor(private readonly folder: Primitives) {}

  get trustsAbsence(): boolean {
    return this.#isAbsenceTrue;
  }

  /** As it is now. */
  async at(name: string): Promise<Look> {
    const look = await this.folder.stat(name);
    return this.#isAnswer(look) ? look : this.inListing(name);
  }

  /** The same, for a file that the server has listed. Until "no such file" has been checked, a new listing decides. */
  async atListed(name: string): Promise<Look> {
    const wasTrusted = this.#isAbsenceTrue;
    const look = await this.at(name);
    if (look !== 'absent' || !wasTrusted || this.#isAbsenceChecked) return look;
    const listed = await this.inListing(name);
    if (!isPresent(listed)) {
      await this.checkAbsence();
      return this.#isAbsenceTrue ? look : listed;
    }
    const again = await this.folder.stat(name);
    if (again === 'absent') this.distrustAbsence();
    return isPresent(again) ? again : listed;
  }

  /** Whether a name is taken. One listing answers this for many names. */
  async isTaken(name: string): Promise<boolean | 'unknown'> {
    if (this.folder.isKnownFree?.(name)) return false;
    let look = await this.folder.stat(name);
    if (!this.#isAnswer(look)) {
      const isFresh = this.#recent && performance.now() - this.#recent.endedAt < freshForMs;
      look = lookUp(isFresh ? this.#recent : await this.#list(), name);
    }
    return look === 'unknown' ? look : isPresent(look);
  }

  async inListing(name: string): Promise<Look> {
    this.#wanted.add(name);
    return lookUp(await this.#list().finally(() => this.#wanted.delete(name)), name);
  }

  /** We have just given this name, which a recent listing does not know. */
  noteTaken(name: string): void {
    this.#recent?.entries.set(name, { kind: 'file', size: null, modifiedAt: null });
  }

  /** The server has called a file absent that we know to be there. */
  distrustAbsence(): void {
    this.#isAbsenceTrue = false;
  }

  /** For each poll, since a server's permissions change. */
  checkAbsenceAnew(): void {
    this.#isAbsenceChecked = false;
  }

  /** Asks about a file that the server lists, until that has once shown whether its "no such file" can be believed. */
  readonly checkAbsence = coalesced(async (): Promise<void> => {
    if (this.#isAbsenceChecked || !this.#isAbsenceTrue) return;
    try {
      const name = await anyFileIn(this.folder);
      if (name === undefined) return;
      if ((await this.folder.stat(name)) !== 'absent') this.#isAbsenceChecked = true;
      else if (isPresent(await this.inListing(name))) this.distrustAbsence();
    } catch (error) {
      if (!isListingRefusal(error)) throw error;
      // Nothing more can be learnt.
      this.#isAbsenceChecked = true;
    }
  });

  #isAnswer(look: Look): boolean {
    return look === 'absent' ? this.#isAbsenceTrue : look !== 'unknown';
  }

  readonly #list = coalesced(async (): Promise<Listing | null> => {
    if (this.#isListingRefused) return null;
    const entries = new Map<string, Facts>();
    let isComplete = true;
    try {
      for await (const batch of this.folder.list((name) => this.#wanted.has(name))) {
        for (const entry of batch) {
          if (entry.problem === 'listing-cut' || entry.problem === 'listing-unreadable') isComplete = false;
          else entries.set(entry.name, entry);
        }
      }
    } catch (error) {
      if (!isListingRefusal(error)) throw error;
      this.#isListingRefused = true;
      return null;
    }
    this.#recent = { entries, isComplete, endedAt: performance.now() };
    return this.#recent;
  });
}

const refusalCodes = new Set([
  'permission',
  'rejected',
  'path-missing',
  'http-status',
  'protocol',
  'too-large',
  'path-forbidden',
]);

/** The server has refused a folder, as against a link that has failed. */
export function isListingRefusal(error: unknown): error is TransportError {
  return error instanceof TransportError && refusalCodes.has(error.cause.code);
}

/** Reads no more of the listing than it needs. */
async function anyFileIn(folder: Primitives): Promise<string | undefined> {
  for await (const batch of folder.list(() => false)) {
    const file = batch.find(({ kind, problem }) => !problem && (kind ?? 'file') === 'file');
    if (file) return file.name;
  }
}

function lookUp(listing: Listing | null, name: string): Look {
  return listing?.entries.get(name) ?? (listing?.isComplete ? 'absent' : 'unknown');
}
