import type { Stage } from '@/lib/model/cause';
import type { LeftOutEntry } from '@/lib/model/left-out';
import type { Direction, Mounts } from '@/lib/model/port';
import type { Phrase } from '@/lib/model/problem';
import { TransportError } from '@/lib/model/transport-error';

/** One protocol. It knows no database and no backoff. A partner's every failure is thrown as a `TransportError`. */
export type Transport<Settings> = {
  /**
   * Each connects, logs in once by one method, and checks that its folder exists.
   * A protocol without connections may leave its faults to the first request.
   */
  openSender(settings: Settings, options: ConnectOptions): Promise<Sender>;
  openSource(settings: Settings, options: ConnectOptions): Promise<Source>;
  /** Test connection. Goes through every stage that the settings use, and moves no file. */
  test(settings: Settings, options: TestOptions): Promise<void>;
  /** Resume early: does it connect and answer, does a local folder exist? No login and no file. */
  probe(settings: Settings, options: ConnectOptions): Promise<void>;
  /** Checks that only a server can make, such as whether a key can be read. By field name; never asks the partner. */
  checkSettings(
    settings: Settings,
    options: Pick<ConnectOptions, 'forbiddenDirectory'>,
  ): Promise<Record<string, Phrase>>;
  /** For local folders: the mount point that each is on now. A save records them. */
  mountPoints?(settings: Settings): Promise<Mounts>;
};

export type ConnectOptions = {
  portId: string;
  direction: Direction;
  /** The longest time without progress, at any stage of the session's life. */
  timeoutMs: number;
  /** The most calls that will be in flight. A session that meets a server's limit queues them, and fails none. */
  concurrency: number;
  /** The data directory. No local folder may be in it or be it, by any path or link. */
  forbiddenDirectory: string;
  /** What the local folder was on. While nothing is mounted there, the folder is missing. */
  mountPoint?: string;
  /** Gives up connecting. It has no effect on a session that is open. */
  signal: AbortSignal;
  /**
   * Closes our idle sessions at this server, which some servers count against a limit on transfers. Resolves with true
   * if there were any, and so a refused transfer is worth another try.
   */
  makeRoom?(): Promise<boolean>;
};

export type TestOptions = Omit<ConnectOptions, 'portId' | 'direction' | 'concurrency'> & {
  /** Called as each stage begins, so the last one called is where a failure stopped it. */
  onStage(stage: Stage): void;
  /** Called for a stage that the server's answers neither prove nor refute, with what it said. */
  onUnchecked?(stage: Stage, detail?: string): void;
  /** Called for what does not fail the test, but may spoil a transfer. */
  onHint?(hint: 'no-utf8' | 'foreign-names'): void;
};

/** Serves one direction, for many cycles. While idle it costs nothing and never times out. */
export type Session = {
  /** False once the link is lost or closed. A session never logs in again by itself; the caller connects anew. */
  readonly isOpen: boolean;
  /** What a local folder is on. */
  readonly mountPoint?: string;
  /** Ends at once, and rejects the calls in flight. */
  close(): void;
};

export type Sender = Session & {
  /** Resolves only when the partner has the whole file. Files take their final names in the order of these calls. */
  send(file: OutgoingFile): Promise<Delivery>;
};

export type Source = Session & {
  /** How long a file must stay unchanged before it is taken. */
  readonly settleMs: number;
  /** The files that can be received, in batches. Whatever else an operator could expect goes to `onLeftOut`. */
  list(onLeftOut: (entry: LeftOutEntry) => void): AsyncIterable<SourceFile[]>;
  /**
   * Opens the file once, and yields chunks that the caller may keep until its data ends. After the last it throws a
   * `DoubtfulDownload` if the source reports another size or version. A source that cannot begin at the byte `from` fails.
   */
  fetch(file: SourceFile, from?: number): AsyncIterable<Buffer>;
  /** Absent where received files stay at the source. Each fetch is followed by one of its calls. */
  readonly removal?: {
    /** Removes the version that was fetched. A file that has gone or changed is left alone, and is no error. */
    remove(file: SourceFile): Promise<void>;
    /** Leaves the file at the source, under its own name where that is safe. `willStay`: no later run takes it. Never fails. */
    leave(file: SourceFile, willStay?: boolean): Promise<void>;
  };
};

/** `isLocal`: it is on a disk that cannot hang by itself. */
export type PayloadFile = { path: string; isLocal?: boolean };

export type OutgoingFile = {
  /** Stays the same on every try. Temporary names are made from it, so that a later try replaces a leftover. */
  id: string;
  /** For a type with folders, slashes in it lead to a subfolder. */
  name: string;
  size: number;
  sha256: string;
  /** Small contents, already checked; or our file that holds them, which is checked as it is read. */
  content: { bytes: Buffer } | PayloadFile;
  /** An earlier try may have delivered it. If the same bytes are at the target, they are not sent again. */
  mayHaveLanded: boolean;
  /** What the steps that made these bytes tell the transport, by the step's name. */
  notes?: Record<string, unknown>;
  /** Of an AS2 message. */
  headers?: Record<string, string>;
  /** May be called once the bytes are across, if the checks that remain are shared with other files. The next can then start. */
  onUploaded?(): void;
};

export type Delivery = {
  /** The path, key or URL where it landed, without secrets. */
  location: string;
  /** The start of the partner's reply, where the protocol has one. */
  reply?: string;
  /** The answer to an AS2 message, which may be its receipt. */
  response?: { status: number; headers: Record<string, string | undefined>; body: Buffer };
  /** An earlier try had delivered it, and nothing was sent now. */
  wasThere?: boolean;
  /** The link failed when the partner may have had it, and it went again at once: it may be there twice. */
  wasRepeated?: boolean;
  /** What the partner gave no way to check: that the name was free, the stored size is right, or it reads UTF-8. */
  unchecked?: ('name' | 'size' | 'encoding')[];
};

export type SourceFile = {
  name: string;
  /** The subfolder that it is in, with slashes between the names. */
  folder?: string;
  /** Tells it from the source's other files: the name that it lies under now, which a fetch can change. Empty for a URL. */
  key: string;
  /** Changes when the file does. Null if the source tells too little: then only the bytes can. */
  version: string | null;
  /** Stands in for a missing version, for the sole purpose of going on with a broken download. */
  rangeVersion?: string;
  size: number | null;
  modifiedAt: number | null;
  /** Two writes within this time of each other can have the same version. */
  precisionMs: number;
  /** Changes with each write, even if the writer keeps the size and the date. */
  changeMark?: number;
  /** The source lists only whole files, so its date may stand in for watching it. */
  isWhole?: boolean;
  /** Its trigger is older than it is, and so may be that of an earlier version. */
  isTriggerOlder?: boolean;
};

/** All of a file's data was read, but the source shows another version, or a greater size. */
export class DoubtfulDownload extends TransportError {}

/** The file was left, since only another read can tell whether it is the one that was fetched. */
export class DoubtfulRemoval extends TransportError {}
