import type { Socket } from 'node:net';
import type { Cause } from '@/lib/model/cause';
import type { ProxyServer } from '@/lib/model/proxy';

export type Target = Pick<ProxyServer, 'host' | 'tcpPort'>;

/**
 * Asks a proxy to connect the socket to the target. It calls `done` as it reads the answer, with the cause of a
 * refusal, and leaves the target's own bytes unread.
 */
export type Handshake = (socket: Socket, proxy: ProxyServer, target: Target, done: (refusal?: Cause) => void) => void;
