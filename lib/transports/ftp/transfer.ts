import { isIPv6, type Socket } from 'node:net';
import { setImmediate } from 'node:timers/promises';
import { watchSendQueue } from '@/lib/net/send-queue';
import { connected, dial, startTls, verified } from '@/lib/net/sockets';
import { asConnectionFault } from '../shared/faults';
import type { Control } from './control';
import { isDone, type Reply, saysTooMany } from './replies';

/** A data connection that the server has agreed to use, and the reply that will end it. */
export type Transfer = { control: Control; socket: Socket; path: string; outcome: Promise<Reply> };

const readAheadBytes = 1024 ** 2;

/** Sends a command that moves data, and resolves when the data can flow. */
export async function beginTransfer(control: Control, command: string, path: string): Promise<Transfer> {
  const tcpPort = await passivePort(control);
  control.send(command);
  const secured = secureData(control, await dialData(control, tcpPort));
  secured.catch(() => {});

  // A server that refuses the command drops the data connection, so its reply counts before that does.
  const first = await control.watchdog.watch(control.nextReply());
  if (first.code >= 300) {
    control.abortData();
    throw control.refusal(first, { path });
  }
  const outcome = isDone(first) ? Promise.resolve(first) : control.finalReply();
  outcome.catch(() => {});
  const socket = await control.wait(secured);
  control.hasOffered = true;
  return { control, socket, path, outcome };
}

/** Writes the chunks, and resolves when the server says that it has them all. What `chunks` throws is passed on. */
export async function writeAll(transfer: Transfer, chunks: AsyncIterable<Buffer> | Buffer[]): Promise<Reply> {
  const { control, socket, path, outcome } = transfer;
  const stopWatching = watchSendQueue(
    () => socket,
    control.server.timeoutMs,
    () => control.watchdog.progress(),
  );
  // An early reply, such as "disk full", ends the upload.
  const stop = (): void => {
    stopWatching();
    socket.destroy();
  };
  outcome.then(stop, stop);
  // Bytes left unread, such as TLS tickets, would turn our close into a reset that can cost the server the file's end.
  socket.resume();
  let isWhole = true;
  try {
    for await (const chunk of chunks) {
      isWhole = await control.watchdog.watch(write(socket, chunk));
      if (!isWhole) break;
    }
  } catch (ourError) {
    control.abortData();
    await control.watchdog.watch(outcome).catch(() => {});
    throw ourError;
  }
  if (isWhole) socket.end();
  const reply = await control.watchdog.watch(outcome);
  if (!isDone(reply)) throw control.refusal(reply, { path });
  if (!isWhole) throw control.refusal(reply, { code: 'incomplete', path });
  return reply;
}

/** Yields the data, and ends when the server says that it sent it all. Leaving early closes the control connection. */
export async function* readAll({ control, socket, path, outcome }: Transfer): AsyncGenerator<Buffer> {
  outcome.then(
    (reply) => isDone(reply) || socket.destroy(),
    () => socket.destroy(),
  );
  const chunks: AsyncIterator<Buffer> = socket[Symbol.asyncIterator]();
  let reply: Reply | undefined;
  let isBroken = false;
  try {
    for (;;) {
      const next = await control.watchdog.watch(chunks.next()).catch(() => null);
      isBroken = !next;
      if (!next || next.done) break;
      yield next.value;
      // TLS hands over 16 KiB at a time. Those of one turn of the event loop cost less as one chunk.
      await setImmediate();
    }
    reply = await control.watchdog.watch(outcome);
  } finally {
    socket.destroy();
    if (!reply) control.close();
  }
  if (!isDone(reply)) throw control.refusal(reply, { path });
  if (isBroken) throw control.failure ? control.linkError() : control.refusal(reply, { code: 'connection-lost', path });
}

export async function checkPassiveMode(control: Control): Promise<void> {
  await dialData(control, await passivePort(control));
  control.abortData();
}

/** The address that the server announces is ignored: behind NAT it is often wrong, and it could be anyone's. */
async function dialData(control: Control, tcpPort: number): Promise<Socket> {
  const socket = dial(control.remoteAddress, tcpPort).on('error', () => {});
  control.dataSocket = socket;
  await control.wait(connected(socket));
  return socket;
}

async function passivePort(control: Control): Promise<number> {
  let reply = isIPv6(control.remoteAddress) ? undefined : await control.ask('PASV');
  if (!reply || reply.code >= 500) reply = await control.ask('EPSV');
  if (!isDone(reply)) throw control.refusal(saysTooMany(reply) ? reply : { ...reply, code: 425 });
  const pattern = reply.code === 229 ? /\(\D{3}()(\d+)\D\)/ : /(?:\d{1,3}, ?){4}(\d{1,3}), ?(\d{1,3})/;
  const [, high, low] = pattern.exec(reply.text) ?? [];
  const tcpPort = Number(high) * 256 + Number(low);
  return tcpPort > 0 && tcpPort < 65_536 ? tcpPort : asConnectionFault(control.refusal(reply, { code: 'protocol' }));
}

async function secureData(control: Control, plain: Socket): Promise<Socket> {
  const { host, secureContext } = control.server;
  if (!secureContext) return plain;
  const options = { session: control.tlsSession, highWaterMark: readAheadBytes };
  const socket = startTls(plain, host, secureContext, options).on('session', (session) => {
    if (socket.authorized) control.tlsSession = session;
  });
  await verified(socket);
  return socket;
}

/** False if the connection broke. The server's reply will say why. */
function write(socket: Socket, chunk: Buffer): Promise<boolean> {
  return new Promise((resolve) => socket.write(chunk, (error) => resolve(!error && !socket.destroyed)));
}
