import type { Server, Socket } from 'node:net';
import { limits } from '@/lib/model/limits';

/**
 * Closes a connection past the limits at once, before any TLS handshake, so that strangers cannot take the file
 * descriptors that transfers need. Behind a proxy all connections come from one address, and only the total counts.
 */
export function limitConnections(server: Server, isBehindProxy: boolean): void {
  server.maxConnections = limits.partnerConnections;
  if (isBehindProxy) return;
  const countByAddress = new Map<string, number>();
  server.prependListener('connection', (socket: Socket) => {
    const address = socket.remoteAddress ?? '';
    const count = countByAddress.get(address) ?? 0;
    if (count >= limits.partnerConnectionsPerAddress) return void socket.destroy();
    countByAddress.set(address, count + 1);
    socket.once('close', () => {
      const left = (countByAddress.get(address) ?? 0) - 1;
      if (left > 0) countByAddress.set(address, left);
      else countByAddress.delete(address);
    });
  });
}
