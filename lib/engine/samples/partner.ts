import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { SampleKind } from '@/db/samples';

export type Listener = { tcpPort: number; close(): Promise<void> };

const loopback = '127.0.0.1';

export function partnerUrl(kind: SampleKind, tcpPort: number): string {
  return `http://${loopback}:${tcpPort}/${kind}/{name}`;
}

/** Reads each file to its end and gives a receipt. It keeps nothing. */
function giveReceipt(request: IncomingMessage, response: ServerResponse): void {
  let bytes = 0;
  request.on('data', (chunk: Buffer) => {
    bytes += chunk.length;
  });
  request.on('end', () => {
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ accepted: true, bytes }));
  });
}

/** Rejects if the TCP port is taken. */
export async function listenAsPartner(tcpPort: number): Promise<Listener> {
  const server = createServer(giveReceipt).listen(tcpPort, loopback);
  await once(server, 'listening');
  return {
    tcpPort: (server.address() as AddressInfo).port,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

/** All different, since each is held until the last is found. */
export async function freeTcpPorts(count: number): Promise<number[]> {
  const listeners = await Promise.all(Array.from({ length: count }, () => listenAsPartner(0)));
  await Promise.all(listeners.map((listener) => listener.close()));
  return listeners.map(({ tcpPort }) => tcpPort);
}
