import { rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { diskPartner } from '../conformance/disk-partner';
import { freePort } from '../servers/free-port';
import { startHttpPartner } from '../servers/http-partner';
import { startOpenSsh } from '../servers/openssh';
import { startTcpProxy } from '../servers/tcp-proxy';
import { type Cargo, sha256Of } from './cargo';

export type HttpArrival = { name: string; sha256: string; key: unknown; life: number };

export const sendingPortIds = ['folder', 'sftp', 'http'];

/** Answers that take a while widen the moment at which the partner has a file and Breakwater does not know it. */
const answerDelayMs = 15;

/** A folder, a real OpenSSH and an HTTP server. Each takes files, and offers files that are forwarded to the next. */
export async function startPartners(cargo: Cargo) {
  const [folder, kept, sftp, http] = [
    await diskPartner(),
    await diskPartner(),
    await startOpenSsh(),
    await startHttpPartner(),
  ];
  const link = await startTcpProxy(sftp.tcpPort, { delayMs: answerDelayMs / 3 });
  const seen = { life: 0, httpArrivals: [] as HttpArrival[] };
  http.script = async ({ method, name = '', body, headers }) => {
    // Only the hashes are kept, since the bodies of a long run would fill the memory.
    http.requests.length = 0;
    http.delivered.length = 0;
    if (method === 'GET') return;
    seen.httpArrivals.push({ name, sha256: sha256Of(body), key: headers['idempotency-key'], life: seen.life });
    await delay(answerDelayMs);
  };

  const forwardTo = (portId: string) => ({ receiveSchedule: { everySeconds: 1 }, forwardTo: portId });
  const overSftp = { ...sftp.settings, tcpPort: link.tcpPort };
  const taking = { afterReceive: 'delete', settleSeconds: 0 };
  const deadEnd = { url: `http://127.0.0.1:${await freePort()}/` };
  // Under `rename` a duplicate would show as a second file, and under the default, `fail`, as a file that never goes.
  const ports = [
    { id: 'folder', type: 'folder', settings: { sendPath: folder.sendDirectory, ifExists: 'rename' } },
    { id: 'sftp', type: 'sftp', settings: overSftp },
    { id: 'http', type: 'http', settings: { url: `${http.url}/in` } },
    {
      id: 'from-folder',
      type: 'folder',
      settings: { receivePath: folder.receiveDirectory, ...taking },
      automation: forwardTo('sftp'),
    },
    {
      id: 'from-kept',
      type: 'folder',
      settings: { receivePath: kept.receiveDirectory, settleSeconds: 0 },
      automation: forwardTo('folder'),
    },
    { id: 'from-sftp', type: 'sftp', settings: { ...overSftp, ...taking }, automation: forwardTo('http') },
    { id: 'from-http', type: 'http', settings: { receiveUrl: `${http.url}/out` }, automation: forwardTo('folder') },
    { id: 'paused', type: 'http', settings: deadEnd, automation: { retryIntervalSeconds: 1 } },
    { id: 'failing', type: 'http', settings: deadEnd, automation: { retryIntervalSeconds: 86_400 } },
  ].map((port) => ({ ...port, backoffPolicy: { stepSeconds: 43_200 } }));

  async function offer(directory: string, origin: string, portId: string): Promise<void> {
    const { parcel, bytes } = cargo.make(origin, portId, true);
    const path = join(directory, parcel.name);
    await writeFile(`${path}.tmp`, bytes);
    await rename(`${path}.tmp`, path);
  }

  return {
    ports,
    seen,
    targetFolders: { folder: folder.sendDirectory, sftp: sftp.sendDirectory },
    emptiedFolders: [folder.receiveDirectory, sftp.receiveDirectory],
    /** A URL offers one file at a time, so it gets the next only when the last has arrived. */
    async restock(hasArrived: (name: string) => boolean): Promise<void> {
      for (let count = 0; count < 4; count++) {
        await offer(folder.receiveDirectory, 'from-folder', 'sftp');
        await offer(sftp.receiveDirectory, 'from-sftp', 'http');
      }
      await offer(kept.receiveDirectory, 'from-kept', 'folder');
      if (http.offered && !hasArrived(http.offered.name)) return;
      const { parcel, bytes } = cargo.make('from-http', 'folder', true);
      http.offered = { name: parcel.name, bytes };
    },
    async dispose(): Promise<void> {
      await Promise.all([link.stop(), http.stop(), sftp.dispose(), folder.stop(), kept.stop()]);
    },
  };
}

export type Partners = Awaited<ReturnType<typeof startPartners>>;
