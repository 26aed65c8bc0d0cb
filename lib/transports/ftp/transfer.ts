import type { Socket } from 'node:net';
import { setImmediate } from 'node:timers/promises';
import { TransportError } from '@/lib/model/transport-error';
import { watchSendQueue } from '@/lib/net/send-queue';
import type { Control } from './control';
import type { Transfer } from './data-connection';
import { isDone, type Reply } from './replies';

/** The data ended in good order, but the control connection was gone, as when a firewall drops it for being idle. */
export class Unconfirmed extends TransportError {}

/** A server confirms a download as it closes the data connection, so a long wait means that the reply is lost. */
const confirmationMs = 10_000;

/** Writes the chunks, and resolves when the server says that it has them all. What `chunks` throws is passed on. */
export async function writeAll(transfer: Transfer, chunks: AsyncIterable<Buffer> | Buffer[]): Promise<Reply> {
  const { control, socket, path, outcome } = transfer;
  const stopWatching = watchSendQueue(
    () => socket,
    control.server.timeoutMs,
    () => control.watchdog.progress(),
  );
  let isWhole = false;
  const onClose = (hadError: boolean): void => control.endData(isWhole && !hadError);
  // An early reply, such as "disk full", ends the upload.
  const stop = (): void => {
    stopWatching();
    socket.off('close', onClose).destroy();
  };
  outcome.then(stop, stop);
  if (!socket.destroyed) control.beginData();
  // Bytes left unread, such as TLS tickets, would turn our close into a reset that can cost the server the file's end.
  socket.once('close', onClose).resume();
  let reply: Reply;
  try {
    isWhole = await writeChunks(control, socket, chunks).catch(async (ourError) => {
      control.abortData();
      await control.watchdog.watch(outcome).catch(() => {});
      throw ourError;
    });
    if (isWhole) socket.end();
    reply = await finalReply(transfer);
  } finally {
    control.endData(false);
  }
  if (!isDone(reply)) throw await control.transferRefusal(reply, path);
  if (!isWhole) throw control.refusal(reply, { code: 'incomplete', path });
  return reply;
}

/** Yields the data, and ends when the server says that it sent it all. Leaving early costs a new login. */
export async function* readAll(transfer: Transfer, expectedBytes: number | null = null): AsyncGenerator<Buffer> {
  const { control, socket, path, outcome } = transfer;
  outcome.then(
    (reply) => isDone(reply) || socket.destroy(),
    () => socket.destroy(),
  );
  const chunks: AsyncIterator<Buffer> = socket[Symbol.asyncIterator]();
  let size = 0;
  let reply: Reply | undefined;
  let isBroken = false;
  let isReading = true;
  let giveUp: NodeJS.Timeout | undefined;
  control.beginData();
  try {
    for (;;) {
      const next = await control.watchdog.watch(chunks.next()).catch(() => null);
      isBroken = !next;
      if (!next || next.done) break;
      size += next.value.length;
      yield next.value;
      // TLS hands over 16 KiB at a time. Those of one turn of the event loop cost less as one chunk.
      await setImmediate();
    }
    isReading = false;
    control.endData(!isBroken);
    if (size === expectedBytes) giveUp = setTimeout(() => control.fail({ code: 'timeout' }), confirmationMs);
    reply = await finalReply(transfer);
  } finally {
    clearTimeout(giveUp);
    socket.destroy();
    if (!reply) control.close({ isReplaced: isReading });
  }
  if (!isDone(reply)) throw await control.transferRefusal(reply, path);
  if (isBroken) throw control.failure ? control.linkError() : control.refusal(reply, { code: 'connection-lost', path });
  // The reply can overtake the data, and a link that resets after it can pass for the data's end.
  if (control.failure) throw new Unconfirmed(control.failure);
}

function finalReply({ control, outcome }: Transfer): Promise<Reply> {
  return control.watchdog.watch(outcome).catch((error: TransportError) => {
    throw control.isReplyOwed ? new Unconfirmed(error.cause) : error;
  });
}

/** False if the connection broke. The server's reply will say why. */
async function writeChunks(
  control: Control,
  socket: Socket,
  chunks: AsyncIterable<Buffer> | Buffer[],
): Promise<boolean> {
  for await (const chunk of chunks) {
    const writing = new Promise((resolve) => socket.write(chunk, (error) => resolve(!error && !socket.destroyed)));
    if (!(await control.watchdog.watch(writing))) return false;
  }
  return true;
}
