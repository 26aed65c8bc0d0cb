import { once } from 'node:events';
import { isIPv6, Socket } from 'node:net';
import { setImmediate, setTimeout } from 'node:timers/promises';
import type { TLSSocket } from 'node:tls';
import type { Cause } from '@/lib/model/cause';
import type { TransportError } from '@/lib/model/transport-error';
import { networkCause } from '@/lib/net/network-cause';
import { connected, dial, dialCause, startTls, verified } from '@/lib/net/sockets';
import { asConnectionFault } from '../shared/faults';
import type { Control, Server } from './control';
import { isAtLimit, isDone, type Reply } from './replies';

/** A data connection that the server has agreed to use, and the reply that will end it. */
export type Transfer = { control: Control; socket: Socket; path: string; outcome: Promise<Reply> };

const readAheadBytes = 1024 ** 2;
/** How long after a data connection has failed the server's reason for that may come. */
const lateReplyMs = 3000;
const lateTicketMs = 2000;
/** What a firewall makes of a connection that it blocks. */
const blockedCodes = new Set<Cause['code']>(['connection-refused', 'unreachable', 'timeout']);

/** Sends a command that moves data, and resolves when the data can flow. */
export async function beginTransfer(control: Control, command: string, path: string, from = 0): Promise<Transfer> {
  const tcpPort = await passivePort(control);
  // RFC 3659 has it come right before the transfer's command.
  const restart = from > 0 ? await control.ask(`REST ${from}`) : null;
  if (restart && restart.code !== 350) throw control.refusal(restart, { code: 'rejected', path });
  // Dialling only now, and not before the command, spares a round trip.
  control.send(command);
  const opening = dialData(control, tcpPort).then((plain) =>
    isSocket(plain) ? secureData(control, plain, command.startsWith('STOR')) : plain,
  );
  const first = control.nextReply();
  const outcome = first.then((reply) => (reply.code < 200 ? control.finalReply() : reply));
  // Resolves only if the server refuses the command.
  const refusal = new Promise<Reply>((resolve) => {
    outcome.then((reply) => isDone(reply) || resolve(reply)).catch(() => {});
  });

  const data = await control.wait(Promise.race([opening, refusal.then(() => null)]));
  if (data && isSocket(data) && (await control.watchdog.watch(first)).code < 300) {
    control.hasOffered = true;
    return { control, socket: data, path, outcome };
  }
  control.abortData();
  if (data && !isSocket(data) && !(await isExplained(control, data, refusal))) throw failWith(control, data);
  throw await control.transferRefusal(await refusal, path);
}

export async function checkPassiveMode(control: Control): Promise<void> {
  const data = await control.wait(dialData(control, await passivePort(control)));
  control.abortData();
  if (!isSocket(data)) throw failWith(control, data);
}

/** A server that refuses a command drops the data connection, so its reply counts before that failure does. */
async function isExplained(control: Control, { tlsReason }: Cause, refusal: Promise<Reply>): Promise<boolean> {
  // We have refused its certificate, which its reply would only hide.
  if (tlsReason && tlsReason !== 'handshake') return false;
  const waitMs = Math.min(lateReplyMs, control.server.timeoutMs / 2);
  return control.wait(Promise.race([refusal.then(() => true), setTimeout(waitMs, false, { ref: false })]));
}

function failWith(control: Control, cause: Cause): TransportError {
  control.fail(cause);
  return control.linkError();
}

function isSocket(data: Socket | Cause): data is Socket {
  return data instanceof Socket;
}

async function passivePort(control: Control): Promise<number> {
  const { server } = control;
  let reply = server.needsEpsv || isIPv6(control.remoteAddress) ? undefined : await control.ask('PASV');
  if (!reply || reply.code >= 500) {
    reply = await control.ask('EPSV');
    server.needsEpsv = isDone(reply);
  }
  if (isAtLimit(reply)) throw control.refusal(reply);
  if (!isDone(reply)) {
    const reason = reply.code >= 500 ? 'passive-mode' : 'data-connection';
    throw control.refusal({ ...reply, code: 425 }, { code: 'unreachable', reason });
  }
  const pattern = reply.code === 229 ? /\(\D{3}()(\d+)\D\)/ : /(?:\d{1,3}, ?){4}(\d{1,3}), ?(\d{1,3})/;
  const [, high, low] = pattern.exec(reply.text) ?? [];
  const tcpPort = Number(high) * 256 + Number(low);
  return tcpPort > 0 && tcpPort < 65_536 ? tcpPort : asConnectionFault(control.refusal(reply, { code: 'protocol' }));
}

/** The address that the server announces is ignored: behind NAT it is often wrong, and it could be anyone's. */
function dialData(control: Control, tcpPort: number): Promise<Socket | Cause> {
  const socket = dial(control.remoteAddress, tcpPort, control.server.proxy).on('error', () => {});
  control.dataSocket = socket;
  return connected(socket).then(
    () => socket,
    (error) => {
      const cause = dialCause(socket, networkCause(error, control.server.host));
      return blockedCodes.has(cause.code) && cause.reason !== 'proxy-forbidden'
        ? { ...cause, reason: 'data-connection' }
        : cause;
    },
  );
}

async function secureData(control: Control, plain: Socket, isUpload: boolean): Promise<Socket | Cause> {
  const { host, secureContext } = control.server;
  if (!secureContext) return plain;
  const options = { session: control.tlsSession, highWaterMark: readAheadBytes };
  const socket = startTls(plain, host, secureContext, options).on('session', (session) => {
    if (socket.authorized) control.tlsSession = session;
  });
  try {
    await verified(socket);
    if (isUpload && control.server.proxy) await sessionTicket(control.server, socket);
    return socket;
  } catch (error) {
    return networkCause(error, host);
  }
}

/**
 * Many proxies close both ways as soon as we have finished writing. A TLS 1.3 ticket that the server sends then is
 * answered with a reset, which costs the server the end of the upload. So the ticket is waited for first.
 */
async function sessionTicket(server: Server, socket: TLSSocket): Promise<void> {
  if (server.sendsNoTickets || socket.getProtocol() !== 'TLSv1.3') return;
  const waitMs = Math.min(lateTicketMs, server.timeoutMs / 4);
  const hasCome = await Promise.race([once(socket, 'session'), setTimeout(waitMs, false, { ref: false })]);
  server.sendsNoTickets ??= !hasCome;
  // Node tells of the ticket while OpenSSL is still reading it, and a write at that moment breaks the stream.
  await setImmediate();
}
