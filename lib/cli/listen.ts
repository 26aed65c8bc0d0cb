import { once } from 'node:events';
import type { Server } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { StartError } from '@/db/store/errors';

// Room for the burst of connections that a script opens at once.
const backlog = 4096;

const loopbackOfWildcard: Record<string, string> = { '0.0.0.0': '127.0.0.1', '::': '::1' };

function reasonOf({ code, message }: NodeJS.ErrnoException, host: string, port: number): string {
  if (code === 'EADDRINUSE') return `TCP port ${port} on ${host} is already in use. Choose another with --port.`;
  if (code === 'EACCES') return `This user may not listen on TCP port ${port}. Choose one above 1023 with --port.`;
  if (code === 'EADDRNOTAVAIL' || code === 'ENOTFOUND' || code === 'EAI_AGAIN')
    return `${host} is not an address of this machine. Choose another with --host.`;
  return message;
}

/** Answers with a URL that reaches the server from this machine. */
export async function listen(server: Server, host: string, port: number): Promise<URL> {
  await once(server.listen({ host, port, backlog }), 'listening').catch((error) => {
    throw new StartError(reasonOf(error, host, port));
  });
  const reachable = loopbackOfWildcard[host] ?? host;
  return new URL(
    `http://${isIPv6(reachable) ? `[${reachable}]` : reachable}:${(server.address() as AddressInfo).port}`,
  );
}
