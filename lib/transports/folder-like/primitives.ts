import type { Cause } from '@/lib/model/cause';
import type { LeftOutReason } from '@/lib/model/left-out';
import type { Ticket } from '@/lib/model/order-gate';
import type { TransportError } from '@/lib/model/transport-error';
import type { OutgoingFile, Session, SourceFile } from '../transport';

/**
 * All that a protocol supplies: plain operations on the names in one folder. They do not check each other's results,
 * and choose no names. A failure is thrown as a `TransportError`, and one that shows that the folder itself has gone
 * as a connection fault. Where the answer can be a `Refusal`, only a failure of the link is thrown.
 */
export type Primitives = Session & {
  readonly features: Features;
  /** The path or address of a name, without secrets. */
  locationOf(name: string): string;
  /** An error about a name, with the host and the path filled in. */
  error(code: Cause['code'], name: string, detail?: string): TransportError;
  /** Does not follow links. `absent` only where the server says so: any other refusal is `unknown`. */
  stat(name: string): Promise<Look>;
  /** True for a name that an answer of the last second, to some other request, has shown to be free. */
  isKnownFree?(name: string): boolean;
  /** Everything in the folder. An entry whose name `isWanted` refuses needs only its name and its kind. */
  list(isWanted: (name: string) => boolean): AsyncIterable<Entry[]>;
  /**
   * Opens the file once, and yields its data to the end: `expectedBytes` is only a hint. Returns what the server says
   * of the file after that, if it has a way to. A server that cannot begin at the byte `from` refuses.
   */
  read(name: string, expectedBytes: number | null, from?: number): AsyncGenerator<Buffer, Facts | null>;
  /**
   * Writes the whole file, or removes what it began. If it could not, or cannot tell, its error has `mayHaveLanded`.
   * A name that an exclusive write finds taken is `name-taken`.
   */
  write(name: string, file: OutgoingFile, options: WriteOptions): Promise<Written>;
  /** A link that fails once the request has left gives an error with `mayHaveLanded`. Absent if writes are atomic. */
  rename?(from: string, to: string, options: RenameOptions): Promise<Refusal | null>;
  /** Given a version with a tag, only that one, if the server takes the condition. Another is `source-changed`. */
  remove(name: string, version?: Omit<Facts, 'kind'>): Promise<Refusal | null>;
  /** Copies a version to a name in another folder, which it never replaces. For where a rename cannot go. */
  copy?(name: string, version: Omit<Facts, 'kind'>, into: Primitives, to: string): Promise<Refusal | null>;
  /** Absent where folders are only parts of names. */
  makeFolder?(name: string): Promise<Refusal | null>;
  /** A folder in this one, in the same session. A link is not entered. */
  subfolder(name: string): Promise<Primitives>;
  /** Another folder of the partner's, by a path as the settings give it, in the same session. It must exist. */
  folderAt(path: string): Promise<Primitives>;
  /** Makes the names that have been given durable, where that is up to us. */
  flush?(): Promise<void>;
};

/** Read anew for each file, so a session may learn them as it goes. */
export type Features = {
  /** A file appears only when it is whole, so it needs no temporary name. */
  hasAtomicWrites?: boolean;
  /** An exclusive write is known to be refused for a name that is taken. */
  hasExclusiveWrites?: boolean;
  /** Whether a rename that is asked not to replace a file may do so anyway. */
  renameReplaces?: 'never' | 'against-protocol' | 'often';
  /** Requests need not wait for each other's answers, so a look can share an upload's round trip. */
  isPipelined?: boolean;
  /** A write heeds `from`. */
  canResumeWrites?: boolean;
  /** We send UTF-8, and the server has not said that it reads names so. */
  mayMisreadNames?: boolean;
};

/** The server's "no". It is a value, since the caller often has another way. */
export type Refusal = TransportError;

/** What a server says of a file. Each fact may be missing, and each may be wrong. */
export type Facts = {
  kind: 'file' | 'folder' | 'other' | null;
  size: number | null;
  modifiedAt: number | null;
  /** Another mark of the version, such as an ETag. */
  tag?: string;
  /** It is stored compressed and read unpacked, so no stated size is that of its data. */
  isPacked?: boolean;
};

/** Present with its facts, absent, or unknown where the server will not say. */
export type Look = Facts | 'absent' | 'unknown';

export type Entry = Facts &
  Omit<SourceFile, 'key' | 'folder' | 'isTriggerOlder'> & {
    /** Set for what the protocol cannot offer: a name that it could not decode, or the place where a listing broke off. */
    problem?: LeftOutReason;
  };

export type WriteOptions = {
  /** The name is meant to be free, and the server is asked to refuse it if it is not. */
  isExclusive: boolean;
  /** The server has the bytes before this one. Where it is set, 0 too, a broken link leaves what has been written. */
  from?: number;
  /** Set for a write that must keep its place among the session's requests. Call it once later ones cannot overtake. */
  onSent?(): void;
};

export type Written = {
  reply?: string;
  /** The request went again after the server may have carried it out. */
  wasRepeated?: boolean;
  /** The file as the server then had it, if that came with the write. Otherwise it is looked at. */
  stored?: Look;
};

export type RenameOptions = {
  /** Use the server's atomic rename, which replaces a file of the new name, if it has one. */
  replaces: boolean;
  /** Await `ready` before the request that gives the name, and `release` once later ones cannot overtake it. */
  ticket?: Ticket;
  /** The folder of the new name, where that is another. */
  into?: Primitives;
};

export type FolderLikeSettings = {
  sendPath: string;
  receivePath: string;
  ifExists: 'fail' | 'overwrite' | 'rename';
  temporaryName?: boolean;
  fileMask: string;
  afterReceive: 'keep' | 'delete' | 'move';
  movePath?: string;
  subfolders?: boolean;
  sendTrigger?: string;
  receiveTrigger?: string;
  settleSeconds: number;
  nameEncoding?: string;
};
