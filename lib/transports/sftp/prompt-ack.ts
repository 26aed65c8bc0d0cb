import type { Socket } from 'node:net';
import type { Client } from 'ssh2';

/** ssh2's version is pinned, since this is not public. */
type Insides = { _remoteVer?: string; _protocol: { ping(): void } };

/**
 * After a login OpenSSH announces its host keys, and then holds back its next packet until TCP has acknowledged them,
 * which a silent client does 40 ms late. A keep-alive request carries the acknowledgement at once.
 */
export function acknowledgeNextPacket(ssh: Client, socket: Socket): void {
  const { _remoteVer, _protocol } = ssh as unknown as Insides;
  if (_remoteVer?.startsWith('OpenSSH')) socket.once('data', () => socket.writable && _protocol.ping());
}
