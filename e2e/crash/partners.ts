import { watch } from 'node:fs/promises';
import { setTimeout as delay } from 'node:timers/promises';
import { readClaimName } from '@/lib/transports/folder-like/claim-names';
import { diskPartner } from '../conformance/disk-partner';
import { freePort } from '../servers/free-port';
import { startHttpPartner } from '../servers/http-partner';
import { startOpenSsh } from '../servers/openssh';
import { startS3Store } from '../servers/s3-store';
import { startTcpProxy } from '../servers/tcp-proxy';
import { startVsftpd } from '../servers/vsftpd';
import { startBank } from './pgp';
import { inStore, onDisk } from './places';
import { sha256Of, type TestFiles } from './test-files';

export type HttpArrival = { name: string; sha256: string; key: unknown; life: number };

export const sendingPortIds = ['folder', 'sftp', 'ftp', 's3', 'http', 'pgp'];

/** Answers that take a while widen the moment at which the partner has a file and Breakwater does not know it. */
const answerDelayMs = 15;

/** A folder, OpenSSH, vsftpd, an S3 store and an HTTP server. Each takes files, and offers files that go on to another. */
export async function startPartners(files: TestFiles) {
  const [folder, kept, sftp, ftp, s3, http] = await Promise.all([
    diskPartner(),
    diskPartner(),
    startOpenSsh(),
    startVsftpd(),
    startS3Store(),
    startHttpPartner(),
  ]);
  const bank = await startBank(files);
  const slowLink = (tcpPort: number) => startTcpProxy(tcpPort, { delayMs: answerDelayMs / 3 });
  const [sftpLink, ftpLink, s3Link] = await Promise.all([
    slowLink(sftp.tcpPort),
    slowLink(ftp.tcpPort),
    slowLink(s3.http.tcpPort),
  ]);
  const seen = { life: 0, httpArrivals: [] as HttpArrival[] };
  // The bodies of a long run's requests would fill the memory.
  s3.script = () => void s3.http.requests.splice(0);
  http.script = async ({ method, name = '', body, headers }) => {
    http.requests.length = 0;
    http.delivered.length = 0;
    if (method === 'GET') return;
    seen.httpArrivals.push({ name, sha256: sha256Of(body), key: headers['idempotency-key'], life: seen.life });
    await delay(answerDelayMs);
  };

  const settingsOf = {
    folder: { sendPath: folder.sendDirectory, receivePath: folder.receiveDirectory },
    sftp: { ...sftp.settings, tcpPort: sftpLink.tcpPort },
    ftp: { ...ftp.settings, tcpPort: ftpLink.tcpPort },
    s3: { ...s3.settings, endpoint: `http://127.0.0.1:${s3Link.tcpPort}`, sendPath: 'in', receivePath: 'out' },
  };
  const emptiedSources = [
    { type: 'folder', place: onDisk(folder.receiveDirectory), to: 'ftp' },
    { type: 'sftp', place: onDisk(sftp.receiveDirectory), to: 'http' },
    { type: 'ftp', place: onDisk(ftp.receiveDirectory), to: 's3' },
    { type: 's3', place: inStore(s3, 'out/'), to: 'sftp' },
  ] as const;
  const forwardTo = (portId: string) => ({ receiveSchedule: { everySeconds: 1 }, forwardTo: portId });
  const deadEnd = { url: `http://127.0.0.1:${await freePort()}/` };
  const ports = [
    // Under `rename` a duplicate would show as a second file, and under the default, `fail`, as a file that never goes.
    ...Object.entries(settingsOf).map(([type, settings]) => ({
      id: type,
      type,
      settings: { ...settings, receivePath: '', ifExists: type === 'sftp' ? 'fail' : 'rename' },
    })),
    { id: 'http', type: 'http', settings: { url: `${http.url}/in` } },
    ...emptiedSources.map(({ type, to }) => ({
      id: `from-${type}`,
      type,
      settings: { ...settingsOf[type], sendPath: '', afterReceive: 'delete', settleSeconds: 0 },
      automation: forwardTo(to),
    })),
    {
      id: 'from-kept',
      type: 'folder',
      settings: { receivePath: kept.receiveDirectory, settleSeconds: 0 },
      automation: forwardTo('folder'),
    },
    { id: 'from-http', type: 'http', settings: { receiveUrl: `${http.url}/out` }, automation: forwardTo('folder') },
    ...bank.ports,
    { id: 'paused', type: 'http', settings: deadEnd, automation: { retryIntervalSeconds: 1 } },
    { id: 'failing', type: 'http', settings: deadEnd, automation: { retryIntervalSeconds: 86_400 } },
  ].map((port) => ({ ...port, backoffPolicy: { stepSeconds: 43_200 } }));

  /** For each type, the claimed source files that kills have left. */
  const claimsSeen = new Map<string, Set<string>>();

  /** A claimed file's name is free again. The partner uses it for a new version, and both must arrive. */
  async function reuseClaimedNames({ type, place, to }: (typeof emptiedSources)[number]): Promise<void> {
    const known = claimsSeen.get(type) ?? new Set();
    const present = new Set(await place.names());
    for (const claim of [...present]) {
      const name = readClaimName(claim)?.name;
      if (!name || known.has(claim)) continue;
      claimsSeen.set(type, known.add(claim));
      if (present.has(name) || known.size % 2 === 0) continue;
      present.add(name);
      await place.publish(name, files.make(`from-${type}`, to, true, name).bytes);
    }
  }

  return {
    ports,
    keys: bank.keys,
    seen,
    claimsSeen,
    targets: {
      folder: onDisk(folder.sendDirectory),
      sftp: onDisk(sftp.sendDirectory),
      ftp: onDisk(ftp.sendDirectory),
      s3: inStore(s3, 'in/'),
      pgp: bank.target,
    },
    emptiedSources: [...emptiedSources.map(({ place }) => place), bank.source],
    /** Resolves when a file is next claimed at one of the sources that allow renames, or after a few seconds. */
    async nextClaim(turn: number): Promise<void> {
      const sources = [folder, sftp, ftp];
      const { receiveDirectory } = sources[turn % sources.length] ?? folder;
      try {
        for await (const { filename } of watch(receiveDirectory, { signal: AbortSignal.timeout(5000) }))
          if (readClaimName(filename ?? '')) return;
      } catch (error) {
        if ((error as Error).name !== 'AbortError') throw error;
      }
    },
    /** Call it while Breakwater is down. */
    async restock(hasArrived: (sha256: string) => boolean): Promise<void> {
      for (const source of emptiedSources) {
        await reuseClaimedNames(source);
        for (let count = 0; count < 4; count++) {
          const { file, bytes } = files.make(`from-${source.type}`, source.to, true);
          await source.place.publish(file.name, bytes);
        }
      }
      await bank.restock();
      const toKeep = files.make('from-kept', 'folder', true);
      await onDisk(kept.receiveDirectory).publish(toKeep.file.name, toKeep.bytes);
      // A URL offers one file at a time, so it gets the next only when the last has arrived.
      if (http.offered && !hasArrived(sha256Of(http.offered.bytes))) return;
      const { file, bytes } = files.make('from-http', 'folder', true);
      http.offered = { name: file.name, bytes };
    },
    async dispose(): Promise<void> {
      await Promise.all([
        sftp.dispose(),
        ...[sftpLink, ftpLink, s3Link, ftp, s3, http, folder, kept, bank].map((server) => server.stop()),
      ]);
    },
  };
}

export type Partners = Awaited<ReturnType<typeof startPartners>>;
