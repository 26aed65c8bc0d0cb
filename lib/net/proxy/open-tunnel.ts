import type { Socket } from 'node:net';
import type { ProxyServer } from '@/lib/model/proxy';
import { TransportError } from '@/lib/model/transport-error';
import { connected, dial, dialCause } from '../sockets';
import type { Target } from './handshake';

/** A socket that leads through the proxy, for a library that would otherwise dial by itself. */
export function openTunnel(
  target: Target,
  proxy: ProxyServer,
  timeoutMs: number,
  signal: AbortSignal,
): Promise<Socket> {
  const socket = dial(target.host, target.tcpPort, proxy);
  return new Promise((resolve, reject) => {
    const giveUp = (): void => {
      reject(new TransportError(dialCause(socket, { code: 'timeout' })));
      socket.destroy();
      stopWaiting();
    };
    const timer = setTimeout(giveUp, signal.aborted ? 0 : timeoutMs);
    const stopWaiting = (): void => {
      clearTimeout(timer);
      signal.removeEventListener('abort', giveUp);
    };
    signal.addEventListener('abort', giveUp);
    connected(socket)
      .finally(stopWaiting)
      .then(() => resolve(socket), reject);
  });
}
