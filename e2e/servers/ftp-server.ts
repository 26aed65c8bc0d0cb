import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { createServer as createTlsServer, type SecureVersion, type TLSSocket } from 'node:tls';
import { certificates, type KeyPair } from './certificates';
import { FtpConnection } from './ftp-connection';
import { FtpLink } from './ftp-link';
import type { Stated } from './ftp-listing';

export type FtpOptions = {
  /** The folder that `/` stands for. */
  root: string;
  tls?: 'explicit' | 'implicit' | 'none';
  tlsVersion?: SecureVersion;
  certificate?: KeyPair;
  /** Without MLSD and MLST it lists as vsftpd does, to the minute. */
  hasFacts?: boolean;
  /** Refuses to rename onto a file that exists, as IIS does. */
  keepsExisting?: boolean;
  /** How it names itself in its greeting. */
  product?: string;
  /** Of commands that come together, it reads only the first. */
  dropsPipelined?: boolean;
  /** What PASV announces. */
  passiveAddress?: string;
};

/** An FTP server on 127.0.0.1 that can be made to misbehave. Under TLS it demands session reuse on data connections. */
export class FtpServer {
  readonly username = 'partner';
  password = 'right pass-word';
  logins = 0;
  maxConnections = Number.POSITIVE_INFINITY;
  /** Each command so far, with its argument. */
  readonly commands: string[] = [];
  /** The verbs of the commands that came together, in one piece. */
  readonly pipelined: string[][] = [];
  /** Asked first about each command. A text is the reply; `hang` is none. */
  script: ((verb: string, argument: string) => string | undefined) | undefined;
  /** Called with an upload's local path once all its data is there. A text replaces the reply; `hang` is none. */
  onStored: ((path: string) => string | undefined) | undefined;
  onRenamed: ((path: string) => void) | undefined;
  /** Called with a download's local path once the file is open. */
  onOpened: ((path: string) => void) | undefined;
  /** Called as a transfer's data begins to flow. A text replaces the reply that ends it; `hang` is none. */
  onTransfer: ((connection: FtpConnection) => Promise<string | undefined> | string | undefined) | undefined;
  /** What it says of a file, in listings and when asked, given the truth. */
  states: (truth: Stated, verb: string) => Stated = (truth) => truth;
  /** The lines that it lists, given the true ones. */
  lists: (lines: Buffer[]) => (Buffer | string)[] = (lines) => lines;
  /** It cuts a listing after this many lines, and says so as Pure-FTPd does. */
  mostListed = Number.POSITIVE_INFINITY;
  /** What comes of REST. `truncated` heeds it, and still empties the file that is stored. */
  restarts: 'obeyed' | 'refused' | 'ignored' | 'truncated' = 'obeyed';
  /** Beyond this many at once, a transfer or a login gets `limitReply`. */
  maxTransfers = Number.POSITIVE_INFINITY;
  maxLogins = Number.POSITIVE_INFINITY;
  limitReply = '550 Permission denied.';
  transfers = 0;
  readonly link = new FtpLink();
  readonly connections = new Set<FtpConnection>();
  #tcpPort = 0;
  readonly #server = createServer({ noDelay: true }, (socket) => new FtpConnection(this, socket).serve());
  readonly #tls;

  constructor(readonly options: FtpOptions) {
    const { tls = 'explicit', certificate, tlsVersion } = options;
    this.#tls =
      tls === 'none' ? null : createTlsServer({ ...(certificate ?? certificates().valid), maxVersion: tlsVersion });
    this.#tls?.setMaxListeners(0).on('secureConnection', (socket) => socket.on('error', () => {}));
  }

  get settings() {
    const { tls = 'explicit' } = this.options;
    const { username, password } = this;
    return {
      host: '127.0.0.1',
      tcpPort: this.#tcpPort,
      username,
      password,
      tls,
      caCertificate: this.#tls ? certificates().ca : '',
    };
  }

  async start(): Promise<this> {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    this.#tcpPort = (await this.link.add((this.#server.address() as AddressInfo).port)).tcpPort;
    return this;
  }

  async stop(): Promise<void> {
    for (const connection of this.connections) connection.destroy();
    await this.link.stop();
    if (this.#server.listening) this.#server.close();
  }

  /** Never settles if the handshake fails. */
  secure(socket: Socket): Promise<TLSSocket> {
    const { remotePort, localPort } = socket;
    return new Promise((resolve) => {
      const onSecure = (secured: TLSSocket) => {
        if (secured.remotePort !== remotePort || secured.localPort !== localPort) return;
        this.#tls?.off('secureConnection', onSecure);
        resolve(secured);
      };
      this.#tls?.on('secureConnection', onSecure).emit('connection', socket);
    });
  }
}

export function startFtpServer(options: FtpOptions): Promise<FtpServer> {
  return new FtpServer(options).start();
}
