import { Budget } from '@/lib/model/budget';
import type { TransportError } from '@/lib/model/transport-error';
import { AdaptiveLimit } from '@/lib/net/adaptive-limit';
import { asConnectionFault } from '../shared/faults';
import { windowBytes, windowBytesFor } from '../shared/window';
import type { ConnectOptions } from '../transport';
import { Channels } from './channels';
import type { SftpClient } from './client';
import { type Attributes, Refusal } from './replies';

/** Up to this round trip, one window keeps the link busy. More would only pile up in the server, and slow it. */
const nearMs = 5;

function handleOf(answer: Buffer | Refusal): Buffer {
  if (answer instanceof Refusal) throw answer;
  return answer;
}

/** The folder that a session works in, and the server's handles and our memory that its files share. */
export class RemoteFolder {
  memory = new Budget(windowBytes);
  /** Null where one channel has to do. */
  channels: Channels | null = null;
  /** False for an account that may write but not look. */
  canStat = true;
  isFar = false;
  readonly #handles: AdaptiveLimit;

  constructor(
    readonly client: SftpClient,
    readonly path: string,
    handles: number | AdaptiveLimit,
    private readonly makeRoom?: ConnectOptions['makeRoom'],
  ) {
    // Version 3 has no code for "too many open files", and servers choose different ones.
    const mayBeLimit = (error: unknown): boolean => error instanceof Refusal && !error.isMissing;
    this.#handles = typeof handles === 'number' ? new AdaptiveLimit(handles, mayBeLimit) : handles;
  }

  /** How much of a file of this size is kept on its way. */
  windowFor(fileBytes: number): number {
    return this.isFar ? windowBytesFor(fileBytes) : windowBytes;
  }

  pathOf(name: string): string {
    return this.path.endsWith('/') ? this.path + name : `${this.path}/${name}`;
  }

  /** Another folder in the same session. It must exist. */
  async at(path: string): Promise<RemoteFolder> {
    const other = new RemoteFolder(this.client, path, this.#handles, this.makeRoom);
    other.isFar = this.isFar;
    other.memory = this.memory;
    other.channels = this.channels;
    await other.check();
    return other;
  }

  /** Checks the folder before its first file, and learns from that how far away the server is. */
  async enter(openSpare: () => Promise<SftpClient | null>): Promise<void> {
    const askedAt = performance.now();
    await this.check();
    if (performance.now() - askedAt <= nearMs) return;
    this.isFar = true;
    this.memory = new Budget(4 * windowBytes);
    // The extension marks a recent server. Some old ones drop the connection when asked for a second channel.
    if (this.client.extensions.has('limits@openssh.com')) this.channels = new Channels(this.client, openSpare);
  }

  /** Throws a connection fault if the folder is not there. An account that may not look gets the benefit of the doubt. */
  async check(): Promise<void> {
    const { client, path } = this;
    const found = await client.stat(path);
    const isRefused = found instanceof Refusal;
    this.canStat = !isRefused;
    if (isRefused ? found.isMissing : found.kind === 'file') {
      asConnectionFault(client.link.error({ ...(isRefused && found.cause), code: 'path-missing', path }));
    }
  }

  /** Looks at a file, and notes if the account may not. */
  look(path: string, client = this.client): Promise<Attributes | Refusal> {
    const looked = client.lstat(path);
    const note = (found: Attributes | Refusal): void => {
      if (found instanceof Refusal && found.isForbidden) this.canStat = false;
    };
    looked.then(note, () => {});
    return looked;
  }

  /** A refusal as the file's error. If the folder has gone, that is thrown. */
  async explain(refusal: Refusal, path: string): Promise<TransportError> {
    if (refusal.isMissing) await this.check();
    return this.client.error(refusal, path);
  }

  /** Waits while the server has no handle to spare. Each handle needs one `close`. */
  open(request: () => Promise<Buffer | Refusal>): Promise<Buffer | Refusal> {
    return this.#handles
      .acquire(() => request().then(handleOf))
      .catch(async (error) => {
        if (!(error instanceof Refusal)) throw error;
        return !error.isMissing && (await this.makeRoom?.()) ? this.open(request) : error;
      });
  }

  close(handle: Buffer, client = this.client): Promise<null | Refusal> {
    const closed = client.close(handle);
    const release = (): void => this.#handles.release();
    closed.then(release, release);
    return closed;
  }
}
