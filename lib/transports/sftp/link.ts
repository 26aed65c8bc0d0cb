import type { Socket } from 'node:net';
import type { Cause } from '@/lib/model/cause';
import { limits } from '@/lib/model/limits';
import type { SftpSettings } from '@/lib/model/port-types/sftp';
import { TransportError } from '@/lib/model/transport-error';
import { networkCause } from '@/lib/net/network-cause';
import { Redactor } from '@/lib/net/redactor';
import { dialCause } from '@/lib/net/sockets';
import { Watchdog } from '@/lib/net/watchdog';
import { codecOf, type NameCodec } from '../folder-like/name-encoding';

const longestGatheredBytes = 128 * 1024;

/** One TCP connection, with its time-out and the first reason for which it ended. */
export class Link {
  readonly watchdog: Watchdog;
  readonly codec: NameCodec | null;
  failure: TransportError | null = null;
  readonly #listeners = new Set<(failure: TransportError) => void>();

  constructor(
    readonly socket: Socket,
    private readonly settings: SftpSettings,
    readonly timeoutMs: number,
  ) {
    this.codec = codecOf(settings);
    this.watchdog = new Watchdog(timeoutMs, () => this.end({ code: 'timeout' }));
    this.socket
      .on('error', (error) => this.end(networkCause(error, settings.host)))
      .on('end', () => this.end())
      .on('close', () => this.end());
  }

  /** The server can work on what is gathered while the rest is being encrypted. */
  flushIfLong(): void {
    if (!this.socket.writableCorked || this.socket.writableLength < longestGatheredBytes) return;
    this.socket.uncork();
    this.socket.cork();
  }

  /** Answers with the function that takes the listener off. */
  onEnd(listener: (failure: TransportError) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** One step of connecting. It has the whole time-out to itself, and fails when the link ends. */
  step<T>(begin: (done: (result: T) => void) => void): Promise<T> {
    if (this.failure) return Promise.reject(this.failure);
    return this.watchdog.watch(
      new Promise((resolve, reject) => {
        this.onEnd(reject);
        begin(resolve);
      }),
    );
  }

  end(cause: Cause = { code: 'connection-lost' }): void {
    if (this.failure) return;
    this.failure = this.error(dialCause(this.socket, cause));
    this.watchdog.stop();
    this.socket.destroy();
    for (const listener of this.#listeners) listener(this.failure);
  }

  /** Adds the host, and takes out a password that the server has repeated. */
  error(cause: Cause): TransportError {
    const { host, password } = this.settings;
    const detail = cause.detail && new Redactor([password]).clean(cause.detail);
    return new TransportError({ ...cause, host, ...(detail && { detail: detail.slice(0, limits.replyBytes) }) });
  }
}
