import { once } from 'node:events';
import type { Server } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { Server as TlsServer } from 'node:tls';
import { StartError } from '@/db/store/errors';

/** `flagPrefix` starts the names of the flags that gave the host and the port. */
type Address = { host: string; port: number; flagPrefix?: '--partner-' };

// Room for the burst of connections that a script opens at once.
const backlog = 4096;

const loopbackOfWildcard: Record<string, string> = { '0.0.0.0': '127.0.0.1', '::': '::1' };

export function isWildcard(host: string): boolean {
  return host in loopbackOfWildcard;
}

function reasonOf({ code, message }: NodeJS.ErrnoException, { host, port, flagPrefix }: Address): string {
  const flag = flagPrefix ?? '--';
  if (code === 'EADDRINUSE') return `TCP port ${port} on ${host} is already in use. Choose another with ${flag}port.`;
  if (code === 'EACCES') return `This user may not listen on TCP port ${port}. Choose one above 1023 with ${flag}port.`;
  if (code === 'EADDRNOTAVAIL' || code === 'ENOTFOUND' || code === 'EAI_AGAIN')
    return `${host} is not an address of this machine. Choose another with ${flag}host.`;
  return message;
}

/** Answers with a URL that reaches the server from this machine. */
export async function listen(server: Server, address: Address): Promise<URL> {
  const { host, port } = address;
  await once(server.listen({ host, port, backlog }), 'listening').catch((error) => {
    throw new StartError(reasonOf(error, address));
  });
  const reachable = loopbackOfWildcard[host] ?? host;
  const scheme = server instanceof TlsServer ? 'https' : 'http';
  return new URL(
    `${scheme}://${isIPv6(reachable) ? `[${reachable}]` : reachable}:${(server.address() as AddressInfo).port}`,
  );
}
