import { Duplex } from 'node:stream';
import type { MessagePort } from 'node:worker_threads';

/** One end of a connection between two threads. Each write waits to be taken, so a slow reader slows the writer. */
export function portSocket(port: MessagePort): Duplex {
  let onTaken: (() => void) | undefined;
  let isFull = false;
  const socket = new Duplex({
    writev(parts, done) {
      onTaken = done;
      port.postMessage(Buffer.concat(parts.map(({ chunk }) => chunk)));
    },
    final(done) {
      port.postMessage('end');
      done();
    },
    read() {
      if (isFull) port.postMessage('taken');
      isFull = false;
    },
    destroy(error, done) {
      port.close();
      done(error);
    },
  });
  let hasEnded = false;
  port.on('message', (message: Uint8Array | 'taken' | 'end') => {
    if (message === 'taken') onTaken?.();
    else if (message === 'end') {
      hasEnded = true;
      socket.push(null);
    } else if (socket.push(message)) port.postMessage('taken');
    else isFull = true;
  });
  // What came before an orderly end must still be read.
  port.on('close', () =>
    hasEnded && !socket.readableEnded ? socket.once('end', () => socket.destroy()) : socket.destroy(),
  );
  // The WebSocket of hot reloading sets these, which mean nothing here.
  return Object.assign(socket, { setTimeout: () => socket, setNoDelay: () => socket });
}
