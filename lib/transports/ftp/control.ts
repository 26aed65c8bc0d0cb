import type { Socket } from 'node:net';
import type { SecureContext } from 'node:tls';
import type { Cause, Stage } from '@/lib/model/cause';
import { limits } from '@/lib/model/limits';
import type { ProxyServer } from '@/lib/model/proxy';
import { TransportError } from '@/lib/model/transport-error';
import { networkCause } from '@/lib/net/network-cause';
import type { Redactor } from '@/lib/net/redactor';
import { connected, dial, dialCause, gatherWrites, startTls, verified } from '@/lib/net/sockets';
import { Watchdog } from '@/lib/net/watchdog';
import type { NameCodec } from '../folder-like/name-encoding';
import { causeOf, isAboutLink, isAtLimit, isDone, type Reply, ReplyReader } from './replies';

/** What all of a session's connections share. */
export type Server = {
  host: string;
  tcpPort: number;
  proxy: ProxyServer | null;
  codec: NameCodec | null;
  /** Null for plain FTP. */
  secureContext: SecureContext | null;
  timeoutMs: number;
  redactor: Redactor;
  /** Set once it has refused PASV and taken EPSV. */
  needsEpsv?: boolean;
  /** Known after the first upload through a proxy under TLS 1.3. */
  sendsNoTickets?: boolean;
  /** Whether it takes commands that do not wait for each other's replies. That is checked once there is a backlog. */
  pipelining?: 'unchecked' | 'yes' | 'no';
};

/** A firewall forgets a connection that is idle, as this one is during a transfer. */
const keepAliveMs = 15_000;

export class Refused extends TransportError {
  constructor(
    cause: Cause,
    readonly reply: Reply,
  ) {
    super(cause, { isConnectionFault: isAboutLink(reply) });
  }
}

/** One control connection. Many servers and firewalls take only one command at a time: see `pipelining.ts`. */
export class Control {
  /** Why it is closed. */
  failure: Cause | undefined;
  isLoggedIn = false;
  /** It has agreed to `OPTS UTF8 ON`. */
  takesUtf8 = false;
  /** Until a file has been offered or asked for, a link that fails is a connection fault. */
  hasOffered = false;
  /** The newest TLS session. Many servers demand it on each data connection, and TLS 1.3 tickets may work only once. */
  tlsSession: Buffer | undefined;
  dataSocket: Socket | undefined;
  /** A transfer's data has ended in good order, and its reply is still to come. */
  isReplyOwed = false;
  onClose: (() => void) | undefined;
  readonly watchdog: Watchdog;
  #socket: Socket;
  #isDataFlowing = false;
  /** Why it broke while a transfer went on without it. */
  #lostDuringTransfer: Cause | undefined;
  #replies: Reply[] = [];
  #wake: (() => void) | undefined;
  /** The reply to the last command, while that is unanswered. */
  #awaited: Promise<Reply> | undefined;
  readonly #closed = new AbortController();

  constructor(
    readonly server: Server,
    onStage?: (stage: Stage) => void,
  ) {
    this.watchdog = new Watchdog(server.timeoutMs, () =>
      this.fail(this.dataSocket?.connecting ? { code: 'timeout', reason: 'data-connection' } : { code: 'timeout' }),
    );
    this.#socket = dial(server.host, server.tcpPort, server.proxy, onStage);
    this.#watchSocket();
  }

  /** Through a proxy, only the server's name is known. */
  get remoteAddress(): string {
    const { proxy, host } = this.server;
    return proxy ? host : (this.#socket.remoteAddress ?? host);
  }

  async open(): Promise<void> {
    await this.wait(connected(this.#socket));
    this.#socket.setKeepAlive(true, keepAliveMs);
  }

  /** Starts to read replies. */
  listen(): void {
    const reader = new ReplyReader();
    const { codec } = this.server;
    this.#socket.setEncoding(codec ? 'latin1' : 'utf8').on('data', (text: string) => {
      const replies = reader.read(text);
      if (!replies || this.#replies.length > 16) return this.fail({ code: 'protocol', detail: this.quote(text) });
      if (codec) for (const reply of replies) reply.text = codec.decode(Buffer.from(reply.text, 'latin1'));
      this.watchdog.progress();
      this.#replies.push(...replies.filter(({ code }) => code !== 421 || !this.#isDataFlowing));
      this.#wake?.();
      const farewell = replies.find(({ code }) => code === 421);
      if (farewell) this.#lose({ code: 'connection-lost', detail: this.quote(farewell.text) });
    });
  }

  async secure(secureContext: SecureContext): Promise<void> {
    // Whatever came in clear after the server agreed to TLS is not to be believed.
    this.#replies = [];
    const socket = startTls(this.#socket.removeAllListeners('data'), this.server.host, secureContext);
    this.#socket = socket.on('session', (session) => {
      this.tlsSession = session;
    });
    this.#watchSocket();
    await this.wait(verified(socket));
    this.listen();
  }

  send(command: string): void {
    if (/[\r\n\0]/.test(command)) throw new TransportError({ code: 'name-invalid', host: this.server.host });
    // A reply that nobody asked for must not be taken for this command's.
    if (!this.#awaited) this.#replies = [];
    this.isReplyOwed = false;
    const line = `${command}\r\n`;
    if (this.failure) return;
    // QUIT cannot wait, since the socket is destroyed next.
    if (command !== 'QUIT') gatherWrites(this.#socket);
    this.#socket.write(this.server.codec?.encode(line) ?? line);
  }

  /** The next reply, with no time limit of its own. */
  async nextReply(): Promise<Reply> {
    while (this.#replies.length === 0) {
      if (this.failure) throw this.linkError();
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
    }
    return this.#replies.shift() as Reply;
  }

  /** The next reply that is not a preliminary one. */
  async finalReply(): Promise<Reply> {
    const reply = await this.nextReply();
    return reply.code < 200 ? this.finalReply() : reply;
  }

  /** Resolves with any reply but the one that says the server is closing. */
  async ask(command: string): Promise<Reply> {
    this.send(command);
    const awaited = this.#awaited?.then(() => this.finalReply()) ?? this.finalReply();
    this.#awaited = awaited;
    const reply = await this.watchdog.watch(awaited).finally(() => {
      if (this.#awaited === awaited) this.#awaited = undefined;
    });
    if (reply.code === 421) throw this.isLoggedIn ? this.refusal(reply) : this.refusalOr(reply, 'connection-refused');
    return reply;
  }

  /**
   * The error for a transfer that the server has refused or broken off. ProFTPD and others answer such a one twice, and
   * the second reply must not pass for the next command's. So all are skipped up to the reply to one that cannot fail.
   */
  async transferRefusal(reply: Reply, path: string): Promise<Refused> {
    try {
      let next = await this.ask('TYPE I');
      while (!isDone(next) || next.code === 226) next = await this.watchdog.watch(this.finalReply());
    } catch {
      // The connection has closed, and the refusal is still the cause.
    }
    return this.refusal(reply, { path });
  }

  /** Waits for a socket, within the time limit. If that fails, so does this connection. */
  wait<T>(work: Promise<T>): Promise<T> {
    const { signal } = this.#closed;
    return this.watchdog.watch(
      new Promise((resolve, reject) => {
        const onClosed = (): void => reject(this.linkError());
        if (this.failure) onClosed();
        signal.addEventListener('abort', onClosed);
        work
          .then(resolve, (error) => this.fail(networkCause(error, this.server.host)))
          .finally(() => signal.removeEventListener('abort', onClosed));
      }),
    );
  }

  /** From now until `endData`, the data connection goes on even if this one is lost. */
  beginData(): void {
    this.#isDataFlowing = true;
  }

  endData(isOrderly: boolean): void {
    this.#isDataFlowing = false;
    this.isReplyOwed = isOrderly;
    if (this.#lostDuringTransfer) this.fail(this.#lostDuringTransfer);
  }

  refusal(reply: Reply, more: Partial<Cause> = {}): Refused {
    const cause = more.code ? { ...more, code: more.code } : { ...causeOf(reply), ...more };
    if (cause.code === 'tls') cause.tlsReason = 'handshake';
    return new Refused({ host: this.server.host, detail: this.quote(reply.text), ...cause }, reply);
  }

  /** The refusal of a greeting or a login: the server's limit if it names one, and else `code`. */
  refusalOr(reply: Reply, code: Cause['code']): Refused {
    return this.refusal(reply, isAtLimit(reply) ? {} : { code });
  }

  linkError(): TransportError {
    return new TransportError(this.failure ?? { code: 'connection-lost' }, { isConnectionFault: !this.hasOffered });
  }

  fail(cause: Cause): void {
    if (this.failure) return;
    this.failure = { host: this.server.host, ...dialCause(this.dataSocket ?? this.#socket, cause) };
    this.watchdog.stop();
    this.abortData();
    this.#socket.destroy();
    this.#closed.abort();
    this.#wake?.();
    this.onClose?.();
  }

  /** A reset, where it can be had: an orderly close would tell the server that an upload is whole. */
  abortData(): void {
    const socket = this.dataSocket;
    if (socket && !socket.destroyed && !socket.connecting && !socket.writableEnded) socket.resetAndDestroy();
    socket?.destroy();
    this.dataSocket = undefined;
  }

  /** `isReplaced` has the pool open another, if this was its last. */
  close({ isReplaced = false } = {}): void {
    if (this.isLoggedIn) this.send('QUIT');
    this.isReplyOwed = isReplaced;
    this.fail({ code: 'connection-lost' });
  }

  #lose(cause: Cause): void {
    if (this.#isDataFlowing) this.#lostDuringTransfer ??= cause;
    else this.fail(cause);
  }

  #watchSocket(): void {
    const socket = this.#socket;
    socket.on('error', (error) => this.#lose(networkCause(error, this.server.host)));
    socket.on('close', () => socket === this.#socket && this.#lose({ code: 'connection-lost' }));
  }

  /** The server's text, fit to be shown. */
  quote(text: string): string {
    return this.server.redactor.clean(text).slice(0, limits.replyBytes);
  }
}
