import { once } from 'node:events';
import { connect, isIP, type Socket } from 'node:net';
import { type SecureContext, connect as secure, type TLSSocket } from 'node:tls';
import type { Cause, Stage } from '@/lib/model/cause';
import type { ProxyServer } from '@/lib/model/proxy';
import { trustOptions } from './certificates';
import { Tunnel } from './proxy/tunnel';

/** Node's default gives each of a name's addresses 250 ms, which a partner on another continent needs more than. */
const addressAttemptMs = 1500;

const tunnels = new WeakMap<Socket, Tunnel>();

/** Starts to connect, directly or through a proxy. Use the socket only once `connected`, and destroy it to give up. */
export function dial(
  host: string,
  tcpPort: number,
  proxy: ProxyServer | null,
  onStage?: (stage: Stage) => void,
): Socket {
  const socket = connect({
    host: proxy?.host ?? host,
    port: proxy?.tcpPort ?? tcpPort,
    noDelay: true,
    keepAlive: true,
    keepAliveInitialDelay: 60_000,
    autoSelectFamilyAttemptTimeout: addressAttemptMs,
  });
  if (proxy) {
    tunnels.set(socket, new Tunnel(socket, proxy, { host, tcpPort }, onStage));
    return socket;
  }
  onStage?.('name');
  if (isIP(host)) onStage?.('connect');
  else socket.once('lookup', (error) => error || onStage?.('connect'));
  return socket;
}

/** Every failure of a dialled socket goes through this, so that a proxy's is not laid to the partner. */
export function dialCause(socket: Socket | undefined, seen: Cause): Cause {
  return (socket && tunnels.get(socket)?.explain(seen)) ?? seen;
}

/** Starts a handshake on a connected socket. Write nothing before `verified` resolves. */
export function startTls(
  socket: Socket,
  host: string,
  secureContext: SecureContext,
  options?: { session?: Buffer; highWaterMark?: number },
): TLSSocket {
  // Node would drop a bad certificate unseen. `verified` refuses it instead, and can say when it expired.
  return secure({
    socket,
    host,
    servername: isIP(host) ? undefined : host,
    ...trustOptions(secureContext),
    ...options,
    rejectUnauthorized: false,
  });
}

/** Resolves when the handshake is done and the certificate is good for the host. Otherwise it destroys the socket. */
export function verified(socket: TLSSocket): Promise<void> {
  return new Promise((resolve, reject) => {
    // Node reports a TLS alert without closing, and the end of the stream that follows would hide it.
    socket.on('error', (error) => {
      socket.destroy(error);
      reject(error);
    });
    socket.once('secureConnect', () => {
      if (socket.authorized) return resolve();
      const code = String(socket.authorizationError);
      const cert = socket.getPeerCertificate();
      const names = cert.subjectaltname ?? cert.subject?.CN;
      socket.destroy(Object.assign(new Error(names ? `${code} (${names})` : code), { code, cert }));
    });
  });
}

export async function connected(socket: Socket): Promise<void> {
  await (tunnels.get(socket)?.opened ?? once(socket, 'connect'));
}

/** Everything that is written before this turn's callback returns goes out in one system call. */
export function gatherWrites(socket: Socket): void {
  if (socket.writableCorked) return;
  socket.cork();
  process.nextTick(() => socket.uncork());
}
