import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { Transform } from 'node:stream';

export type LinkFault = 'silent' | 'reset';
/** `up` is from the client to the server. */
export type Way = 'up' | 'down';

/** Stands between a client and a server on 127.0.0.1, and makes the link slow or broken. */
export class TcpProxy {
  tcpPort = 0;
  targetHost = '127.0.0.1';
  /** Connections accepted so far. */
  connections = 0;
  /** Added in each direction, so a round trip takes twice this. */
  delayMs = 0;
  /** Slows each direction of each connection to this rate. */
  bytesPerSecond = Number.POSITIVE_INFINITY;
  readonly bytes: Record<Way, number> = { up: 0, down: 0 };
  #fault: LinkFault | null = null;
  #planned: { fault: LinkFault; way: Way; atBytes: number } | null = null;
  readonly #sockets = new Set<Socket>();
  readonly #server = createServer({ noDelay: true, allowHalfOpen: true }, (client) => this.#accept(client));

  constructor(public targetPort: number) {}

  /** Listens, on the same TCP port as before if it has been stopped. */
  async start(): Promise<this> {
    await once(this.#server.listen(this.tcpPort, '127.0.0.1'), 'listening');
    this.tcpPort = (this.#server.address() as AddressInfo).port;
    return this;
  }

  /** Drops every connection and refuses new ones. */
  async stop(): Promise<void> {
    for (const socket of this.#sockets) socket.destroy();
    if (this.#server.listening) await once(this.#server.close(), 'close');
  }

  /** Breaks open and new connections alike, until `heal`. */
  fail(fault: LinkFault): void {
    this.#fault = fault;
    if (fault === 'reset') for (const socket of this.#sockets) reset(socket);
  }

  /** Fails once this many more bytes have passed one way. */
  failAfter(fault: LinkFault, way: Way, bytes: number): void {
    this.#planned = { fault, way, atBytes: this.bytes[way] + bytes };
  }

  /** New connections work again. Those that lost bytes are dropped. */
  heal(): void {
    if (this.#fault) for (const socket of this.#sockets) socket.destroy();
    this.#fault = null;
    this.#planned = null;
  }

  #accept(client: Socket): void {
    this.connections++;
    this.#track(client);
    if (this.#fault === 'reset') reset(client);
    if (this.#fault) return;
    const server = connect({ host: this.targetHost, port: this.targetPort, noDelay: true, allowHalfOpen: true });
    this.#track(server);
    this.#relay(client, server, 'up');
    this.#relay(server, client, 'down');
  }

  #track(socket: Socket): void {
    this.#sockets.add(socket);
    socket.on('error', () => {}).on('close', () => this.#sockets.delete(socket));
  }

  #relay(from: Socket, to: Socket, way: Way): void {
    const stamp = new Transform({
      readableObjectMode: true,
      readableHighWaterMark: this.delayMs ? 1024 : 1,
      transform: (chunk, _, done) => done(null, { chunk, dueAt: performance.now() + this.delayMs }),
    });
    const pump = async (): Promise<void> => {
      for await (const { chunk, dueAt } of from.pipe(stamp)) {
        if (dueAt > performance.now()) await wait(dueAt - performance.now());
        const sliceBytes = Math.min(chunk.length, Math.ceil(this.bytesPerSecond / 20));
        for (let start = 0; start < chunk.length; start += sliceBytes) {
          const slice = chunk.subarray(start, start + sliceBytes);
          if (Number.isFinite(this.bytesPerSecond)) await wait((1000 * slice.length) / this.bytesPerSecond);
          if (!this.#pass(slice, to, way)) await once(to, 'drain');
        }
      }
      if (!this.#fault) to.end();
    };
    from.on('error', () => this.#fault || reset(to));
    pump().catch(() => this.#fault || from.destroy());
  }

  /** False when the receiving side needs time. */
  #pass(chunk: Buffer, to: Socket, way: Way): boolean {
    if (this.#fault || to.destroyed) return true;
    const planned = this.#planned?.way === way ? this.#planned : null;
    const allowed = planned ? chunk.subarray(0, planned.atBytes - this.bytes[way]) : chunk;
    this.bytes[way] += allowed.length;
    const hasRoom = to.write(allowed);
    if (planned && this.bytes[way] >= planned.atBytes) this.fail(planned.fault);
    return hasRoom || this.#fault !== null;
  }
}

export function startTcpProxy(
  targetPort: number,
  options: Partial<Pick<TcpProxy, 'delayMs' | 'tcpPort' | 'targetHost'>> = {},
): Promise<TcpProxy> {
  return Object.assign(new TcpProxy(targetPort), options).start();
}

function reset(socket: Socket): void {
  if (socket.destroyed || socket.connecting || socket.writableEnded) socket.destroy();
  else socket.resetAndDestroy();
}

function wait(delayMs: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, delayMs));
}
