import { type IncomingMessage, type ServerResponse, request as sendRequest } from 'node:http';
import type { Duplex } from 'node:stream';
import { Problem } from '@/lib/model/problem';

/** Passes a request over the socket, and its answer back. Resolves when the answer is over or nobody waits for it. */
export function relayRequest(request: IncomingMessage, response: ServerResponse, socket: Duplex): Promise<void> {
  const { connection, upgrade, expect, ...headers } = request.headers;
  const inner = sendRequest({ method: request.method, path: request.url, headers, createConnection: () => socket });
  request.pipe(inner);
  return new Promise<void>((resolve, reject) => {
    const fail = (): void => reject(new Problem('unavailable', 'console-unavailable'));
    response.once('close', resolve);
    if (response.destroyed) resolve();
    inner.on('error', fail).on('response', (answer) => {
      const { connection, 'keep-alive': keepAlive, 'transfer-encoding': encoding, ...kept } = answer.headers;
      answer.on('error', fail).pipe(response.writeHead(answer.statusCode ?? 500, kept));
    });
  }).finally(() => {
    socket.destroy();
    request.unpipe(inner).resume();
  });
}

/** For hot reloading, which uses a WebSocket. */
export function relayUpgrade(request: IncomingMessage, client: Duplex, socket: Duplex): void {
  const headers = Object.entries(request.headers).map(([name, value]) => `${name}: ${value}\r\n`);
  socket.write(`${request.method} ${request.url} HTTP/1.1\r\n${headers.join('')}\r\n`);
  client
    .on('error', () => socket.destroy())
    .pipe(socket)
    .pipe(client);
}
