import { readFile } from 'node:fs/promises';
import type { Socket } from 'node:net';

/**
 * Calls `onProgress` whenever the kernel's queue for a socket has changed, until the function it returns is called.
 * That queue holds megabytes, so on a slow link a write can seem to stand still while the partner reads steadily.
 * Only Linux tells; elsewhere finished writes are the only sign of progress.
 */
export function watchSendQueue(
  socket: () => Socket | undefined,
  timeoutMs: number,
  onProgress: () => void,
): () => void {
  let before: string | undefined;
  const timer = setInterval(async () => {
    const now = await queuedBytes(socket());
    if (now !== undefined && now !== before) onProgress();
    before = now;
  }, timeoutMs / 4).unref();
  return () => clearInterval(timer);
}

async function queuedBytes(socket: Socket | undefined): Promise<string | undefined> {
  const { localPort, remotePort, remoteFamily } = socket ?? {};
  if (!localPort || !remotePort) return undefined;
  const table = await readFile(remoteFamily === 'IPv6' ? '/proc/net/tcp6' : '/proc/net/tcp', 'latin1').catch(() => '');
  const hex = (tcpPort: number): string => tcpPort.toString(16).toUpperCase().padStart(4, '0');
  // The columns are local address, remote address, state and "sent but not acknowledged : received but not read".
  return new RegExp(`:${hex(localPort)} \\w+:${hex(remotePort)} \\w+ (\\w+):`).exec(table)?.[1];
}
