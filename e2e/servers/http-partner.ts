import { hash } from 'node:crypto';
import { once } from 'node:events';
import {
  createServer,
  type IncomingHttpHeaders,
  type IncomingMessage,
  type Server,
  type ServerResponse,
} from 'node:http';
import { createServer as createSecureServer, type Server as SecureServer, type ServerOptions } from 'node:https';
import type { AddressInfo, Socket } from 'node:net';
import { buffer } from 'node:stream/consumers';
import contentDisposition from 'content-disposition';
import type { KeyPair } from './certificates';
import { rangeAnswer } from './http-range';

export type PartnerRequest = {
  method: string;
  /** With its query. */
  path: string;
  headers: IncomingHttpHeaders;
  body: Buffer;
  /** From Content-Disposition. */
  name: string | undefined;
};

/** `hang` never answers, and `reset` drops the connection. `handled` is for a script that writes the reply itself. */
export type Answer =
  { status: number; headers?: Record<string, string>; body?: string | Buffer } | 'hang' | 'reset' | 'handled';

type Script = (request: PartnerRequest, response: ServerResponse) => Answer | undefined | Promise<Answer | undefined>;

/** An HTTP or HTTPS partner on 127.0.0.1. Left alone, it takes every file, and serves `offered` to a GET. */
export class HttpPartner {
  tcpPort = 0;
  /** Connections accepted so far. */
  connections = 0;
  /** Every request that came whole. */
  readonly requests: PartnerRequest[] = [];
  /** The files that it answered with a 2xx status. */
  readonly delivered: PartnerRequest[] = [];
  /** With none, a GET is answered 204. */
  offered: { name: string; bytes: Buffer } | undefined;
  /** If set, a request with any other Authorization header is answered 401. */
  authorization: string | undefined;
  /** Asked first about each request. Undefined leaves it to the usual answer. */
  script: Script | undefined;
  readonly server: Server | SecureServer;
  readonly #sockets = new Set<Socket>();

  constructor(private readonly tls?: ServerOptions) {
    const handle = (request: IncomingMessage, response: ServerResponse) => void this.#handle(request, response);
    this.server = tls ? createSecureServer(tls, handle) : createServer(handle);
    this.server.on('connection', (socket: Socket) => {
      this.connections++;
      this.#sockets.add(socket.on('close', () => this.#sockets.delete(socket)));
    });
  }

  /** Its origin, with no slash after it. */
  get url(): string {
    return `${this.tls ? 'https' : 'http'}://127.0.0.1:${this.tcpPort}`;
  }

  /** Listens, on the same TCP port as before if it has been stopped. */
  async start(): Promise<this> {
    await once(this.server.listen(this.tcpPort, '127.0.0.1'), 'listening');
    this.tcpPort = (this.server.address() as AddressInfo).port;
    return this;
  }

  /** Drops every connection and refuses new ones. */
  async stop(): Promise<void> {
    this.dropConnections();
    if (this.server.listening) await once(this.server.close(), 'close');
  }

  dropConnections(): void {
    for (const socket of this.#sockets) socket.destroy();
  }

  /** As a partner does who renews a certificate. */
  useCertificate(pair: KeyPair): void {
    (this.server as SecureServer).setSecureContext({ ...this.tls, ...pair });
  }

  async #handle(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const body = await buffer(incoming).catch(() => null);
    if (!body) return;
    const { method = '', url: path = '', headers } = incoming;
    const disposition = headers['content-disposition'];
    const name = disposition && contentDisposition.parse(disposition).parameters.filename;
    const request = { method, path, headers, body, name };
    this.requests.push(request);

    const answer = (await this.script?.(request, response)) ?? this.#usualAnswer(request);
    if (answer === 'reset') incoming.socket.destroy();
    if (typeof answer === 'string') return;
    if (name !== undefined && answer.status >= 200 && answer.status < 300) this.delivered.push(request);
    response.statusCode = answer.status;
    for (const [header, value] of Object.entries(answer.headers ?? {})) response.setHeader(header, value);
    response.end(answer.body);
  }

  #usualAnswer({ method, headers }: PartnerRequest): Answer {
    if (this.authorization && headers.authorization !== this.authorization) return { status: 401, body: 'Wrong login' };
    if (method !== 'GET') return { status: 200, body: 'OK' };
    if (!this.offered) return { status: 204 };
    const disposition = contentDisposition(this.offered.name, { fallback: 'download' });
    const { bytes } = this.offered;
    const ranges = { 'accept-ranges': 'bytes', etag: `"${hash('md5', bytes)}"` };
    return rangeAnswer(headers, bytes, { 'content-disposition': disposition, ...ranges });
  }
}

/** With `tls`, such as `certificates().valid`, it speaks HTTPS. */
export function startHttpPartner(tls?: ServerOptions): Promise<HttpPartner> {
  return new HttpPartner(tls).start();
}

export const signInPage =
  '<!DOCTYPE html><html><title>Sign in</title><form><input name="user"><input type="password" name="p"></form></html>';

/** For a script: writes `piece` ten times a second, `count` times or until the connection closes. */
export function drip(response: ServerResponse, piece: string, count = Number.POSITIVE_INFINITY): Answer {
  let written = 0;
  const timer = setInterval(() => (written++ < count ? response.write(piece) : response.end()), 100);
  response.on('close', () => clearInterval(timer)).flushHeaders();
  return 'handled';
}
