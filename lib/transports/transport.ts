import type { Stage } from '@/lib/model/cause';
import type { Direction } from '@/lib/model/port';
import type { Phrase } from '@/lib/model/problem';

/** One protocol. It knows no database and no backoff. A partner's every failure is thrown as a `TransportError`. */
export type Transport<Settings> = {
  /**
   * Connects, logs in once by one method, and checks that the direction's folder exists.
   * A protocol without connections may leave its faults to the first request.
   */
  connect(settings: Settings, options: ConnectOptions): Promise<Session>;
  /** Test connection. Goes through every stage that the settings use, and moves no file. */
  test(settings: Settings, options: TestOptions): Promise<void>;
  /** Resume early: does it connect and answer, does a local folder exist? No login and no file. */
  probe(settings: Settings, options: ConnectOptions): Promise<void>;
  /** Checks that only a server can make, such as whether a key can be read. By field name; never asks the partner. */
  checkSettings(
    settings: Settings,
    options: Pick<ConnectOptions, 'forbiddenDirectory'>,
  ): Promise<Record<string, Phrase>>;
  /** How far the source's times may be from ours. A file younger than this is watched to see that it has settled. */
  clockSlackMs: number;
};

export type ConnectOptions = {
  direction: Direction;
  /** The longest time without progress, at any stage of the session's life. */
  timeoutMs: number;
  /** The most calls that will be in flight. A session that meets a server's limit queues them, and fails none. */
  concurrency: number;
  /** The data directory. No local folder may be in it or be it, by any path or link. */
  forbiddenDirectory: string;
  /** Gives up connecting. It has no effect on a session that is open. */
  signal: AbortSignal;
};

export type TestOptions = Omit<ConnectOptions, 'direction' | 'concurrency'> & {
  /** Called as each stage begins, so the last one called is where a failure stopped it. */
  onStage(stage: Stage): void;
  /** Called for a stage that the server's answers neither prove nor refute, with what it said. */
  onUnchecked?(stage: Stage, detail?: string): void;
};

/** Serves one direction, for many cycles. While idle it costs nothing and never times out. */
export type Session = {
  /** False once the link is lost or closed. A session never logs in again by itself; the caller connects anew. */
  readonly isOpen: boolean;
  /** Resolves only when the partner has the whole file. Files take their final names in the order of these calls. */
  send(file: OutgoingFile): Promise<Delivery>;
  /**
   * The plain files in the receive folder that match the mask, in batches. Left out are links, folders, temporary
   * names and names that are unsafe or not UTF-8.
   */
  list(): AsyncIterable<SourceFile[]>;
  /** Yields chunks that the caller may keep. Ends with `source-changed` if the file is no longer the listed version. */
  fetch(file: SourceFile): AsyncIterable<Buffer>;
  /** Removes the listed version. A file that has gone or changed is left alone, and is no error. */
  remove(file: SourceFile): Promise<void>;
  /** Ends at once, and rejects the calls in flight. */
  close(): void;
};

/** `isLocal`: it is on a disk that cannot hang by itself. */
export type PayloadFile = { path: string; isLocal?: boolean };

export type OutgoingFile = {
  /** Stays the same on every try. Temporary names are made from it, so that a later try replaces a leftover. */
  id: string;
  name: string;
  size: number;
  sha256: string;
  /** Small contents, or our file that holds them. */
  content: { bytes: Buffer } | PayloadFile;
  /** An earlier try may have delivered it. If the same bytes are at the target, they are not sent again. */
  mayHaveLanded: boolean;
};

export type Delivery = {
  /** The path, key or URL where it landed, without secrets. */
  location: string;
  /** The start of the partner's reply, where the protocol has one. */
  reply?: string;
  /** An earlier try had delivered it, and nothing was sent now. */
  wasThere?: boolean;
  /** The link failed when the partner may have had it, and it went again at once: it may be there twice. */
  wasRepeated?: boolean;
};

export type SourceFile = {
  name: string;
  /** Changes when the file does. Null for a source that is one URL: then only its bytes tell. */
  version: string | null;
  size: number | null;
  modifiedAt: number | null;
  /** Two writes within this time of each other can have the same version. */
  precisionMs: number;
};
