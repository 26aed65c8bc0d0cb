import type { Socket } from 'node:net';
import type { SecureContext } from 'node:tls';
import { Client, type Dispatcher } from 'undici';
import type { Stage } from '@/lib/model/cause';
import type { ProxyServer } from '@/lib/model/proxy';
import { connected, dial, startTls, verified } from '../sockets';
import { InterimFilter } from './interim-filter';

export type Origin = {
  url: URL;
  /** Without the brackets of an IPv6 address. */
  host: string;
  proxy: ProxyServer | null;
  /** Null for plain HTTP. */
  secureContext: SecureContext | null;
  /** From the last handshake, to shorten the next. */
  tlsSession?: Buffer;
  /** Where the last connection went. Through a proxy, only the host's name is known. */
  address?: string;
  onStage?(stage: Stage): void;
  /** Throws a `TransportError` if nothing may be sent to the address that the host turned out to have. */
  checkAddress?(address: string): Promise<void>;
};

/** One keep-alive socket, opened when a request needs it. Unlike a pool, it can say whether a failed one was new. */
export class HttpConnection {
  #socket: Socket | undefined;
  /** Of the present socket. */
  interimFilter: InterimFilter | undefined;
  readonly #client: Client;

  constructor(private readonly origin: Origin) {
    this.#client = new Client(origin.url.origin, {
      headersTimeout: 0,
      bodyTimeout: 0,
      connect: (_, done) => {
        this.#open().then(
          (socket) => done(null, socket),
          (error) => done(error, null),
        );
      },
    });
  }

  get socket(): Socket | undefined {
    return this.#socket;
  }

  /** Whether the present socket has brought any of a reply. */
  get hasBeenAnswered(): boolean {
    return this.#socket !== undefined && !this.#socket.destroyed && this.#socket.bytesRead > 0;
  }

  dispatch(options: Dispatcher.DispatchOptions, handler: Dispatcher.DispatchHandler): void {
    this.#client.dispatch(options, handler);
  }

  destroy(): void {
    this.#client.destroy(null, () => {});
    this.#socket?.destroy();
  }

  /** The socket may fail while nothing else listens to it. */
  async #checked(socket: Socket, check: Promise<void>): Promise<void> {
    socket.on('error', () => {});
    await check;
    if (socket.destroyed) throw socket.errored ?? new Error('The connection was closed');
  }

  async #open(): Promise<Socket> {
    const { url, host, proxy, secureContext, onStage } = this.origin;
    this.#socket = dial(host, Number(url.port || (secureContext ? 443 : 80)), proxy, onStage);
    await connected(this.#socket);
    this.origin.address = proxy ? host : this.#socket.remoteAddress;
    if (this.origin.checkAddress)
      await this.#checked(this.#socket, this.origin.checkAddress(this.origin.address ?? ''));
    if (secureContext) {
      onStage?.('secure');
      const socket = startTls(this.#socket, host, secureContext, { session: this.origin.tlsSession });
      this.#socket = socket;
      // A resumed session skips the check of the name, so keep none from a certificate that failed it.
      socket.on('session', (session) => {
        if (socket.authorized) this.origin.tlsSession = session;
      });
      await verified(socket);
    }
    onStage?.('login');
    this.interimFilter = new InterimFilter(this.#socket);
    return this.#socket;
  }
}
