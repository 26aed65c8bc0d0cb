import type { Transport } from '@/lib/transports/transport';
import type { TcpProxy } from '../servers/tcp-proxy';

/**
 * What `describeConformance` needs of a port type. A test that needs an optional member is skipped without it,
 * if `skipped.ts` says so. Thus a real server that cannot be made to misbehave still runs the rest.
 */
export type Enrolment<Settings> = {
  name: string;
  transport: Transport<Settings>;
  /** The type's `schema`, which fills in the defaults. */
  schema: { parse(settings: unknown): Settings };
  /** Called for each test: a partner with an empty send folder and an empty receive folder. */
  start(): Promise<Partner>;
  /** False for a type with no listing and no `ifExists`, whose source is one URL. */
  hasFolders?: boolean;
  /** False for a type whose partners bring their files. Its `Partner` has no `offer`. */
  hasSource?: boolean;
};

export type Partner = {
  /** Working settings for both directions, as a user would give them. They go through `link`, if there is one. */
  settings: Record<string, unknown>;
  /** The files at the target, by name, temporary ones too. */
  delivered(): Promise<Map<string, Buffer>>;
  /** Puts a file at the source, or replaces it, in one step. A source that is one URL serves the last one offered. */
  offer?(name: string, bytes: Buffer): Promise<void>;
  /** Puts someone else's file at the target. Needed by every type with folders. */
  occupy?(name: string, bytes: Buffer): Promise<void>;
  /** The source's folder on this machine, where the suite can put links, subfolders and broken names. */
  receiveDirectory?: string;
  /** The proxy that every connection passes, data connections too. The suite breaks the link with it. */
  link?: Pick<TcpProxy, 'fail' | 'failAfter' | 'heal' | 'stop' | 'bytesPerSecond'>;
  /** Settings to lay over `settings`, with a wrong secret. */
  wrongLogin?: Record<string, unknown>;
  /** How many logins the server has seen, good and bad. */
  logins?(): number;
  /** Takes away the send and receive folders, or the bucket. */
  removeFolders?(): Promise<void>;
  /** From now on the server takes all of a file's data and then says that it failed. Gives the cause code to expect. */
  failAfterData?(): string;
  /** From now on the server says that all went well, and keeps only part of each file. */
  keepOnlyPart?(): void;
  /** From now on the server takes all of a file's data, and then never answers. */
  hangAfterData?(): void;
  /** From now on each file is taken away the moment it has its final name. `delivered` still has it. */
  takeOnArrival?(): void;
  /** From now on the server refuses more than this many open files or connections. */
  allowAtOnce?(count: number): void;
  /** The files at the source, by the names that they have now. */
  atSource?(): Promise<Map<string, Buffer>>;
  /** Takes a file away from the source in one step, and gives its bytes if it was there. */
  withdraw?(name: string): Promise<Buffer | null>;
  /** Removes all that is in the send folder, subfolders too. */
  emptyTarget?(): Promise<void>;
  /** How often a file has been opened for reading. */
  reads?(): number;
  /** From now on every size that the server states, in listings and when asked, is wrong in this way. */
  misstateSizes?(change: (size: number) => number): void;
  /** From now on listings give dates that are three hours off those that the server gives when asked. */
  misstateDates?(): void;
  /** From now on listings lack these facts. */
  omitFacts?(facts: ('size' | 'date')[]): void;
  /** From now on a file is removed the moment that it is opened for reading, as in a mailbox. */
  removeOnOpen?(): void;
  /** From now on the server gives less than each read asks for. */
  shortenReads?(): void;
  /** From now on the server refuses these, as it does for an account without the right. */
  refuse?(requests: ('stat' | 'list' | 'rename' | 'remove')[]): void;
  /** From now on a listing stops after this many names, and says so. */
  cutListings?(count: number): void;
  stop(): Promise<void>;
};
