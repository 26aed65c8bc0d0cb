import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { type DiskPartner, diskPartner } from '../conformance/disk-partner';
import { startOpenSsh } from '../servers/openssh';
import { startTcpProxy } from '../servers/tcp-proxy';
import { startVsftpd } from '../servers/vsftpd';
import { type BenchOptions, elapsedMs, type Figure, rounded } from './figures';
import { lftpOverFtps, lftpOverSsh, rsync, sftpBatches, type Variant, type Way } from './peers';
import { startProduct } from './product';
import { race } from './race';
import { checkFolder, emptyFolder, levelTheField, makeWorkload } from './workload';

export type Load = { label: string; sizes: number[] };

export function smallFiles(count: number, { scale, fileBytes = 4096 }: BenchOptions): Load {
  const sizes = Array(Math.round(count * scale)).fill(fileBytes);
  return { label: `${sizes.length.toLocaleString('en')} × ${rounded(fileBytes / 1024)} KiB`, sizes };
}

export function largeFile({ scale }: BenchOptions): Load {
  return { label: `one ${512 * scale} MiB file`, sizes: [Math.round(512 * scale) * 1024 ** 2] };
}

/** From 100 bytes to 1 MB, as many files in each factor of ten. */
function mixedFiles(count: number, { scale }: BenchOptions): Load {
  const sizes = Array.from({ length: Math.round(count * scale) }, (_, index) =>
    Math.round(100 * 10 ** (((index * 0.618) % 1) * 4)),
  );
  return { label: `${sizes.length.toLocaleString('en')} files of 100 B to 1 MB`, sizes };
}

type Course = {
  name: string;
  partner: Pick<DiskPartner, 'root' | 'sendDirectory' | 'receiveDirectory'>;
  port: { type: string; settings: object };
  rivals(way: Way): { variants: Variant[]; targetRatio: number }[];
};

/** Sends a backlog to a partner that keeps its files on this machine, and downloads the same files from it. */
async function bothWays({ name, partner, port: given, rivals }: Course, load: Load, options: BenchOptions) {
  // Otherwise each receive would begin with five seconds of watching.
  const port = { ...given, settings: { ...given.settings, settleSeconds: 0 } };
  const workload = makeWorkload(partner.receiveDirectory, load.sizes);
  const product = await startProduct({ nodeFlags: options.nodeFlags });

  async function sendMs() {
    rmSync(partner.sendDirectory, { recursive: true, force: true });
    const id = await product.backlog(port, workload);
    emptyFolder(partner.sendDirectory);
    levelTheField(workload);
    const tookMs = await product.drainMs(id);
    await checkFolder(workload, partner.sendDirectory);
    await product.removePort(id);
    return tookMs;
  }

  const contestant = (target) => (variant: Variant) => ({
    label: variant.label,
    async timeMs() {
      emptyFolder(target);
      levelTheField(workload);
      const tookMs = await elapsedMs(() => variant.copy(workload, target));
      await checkFolder(workload, target);
      return tookMs;
    },
  });

  const rivalsGoing = (way: Way, target: string) =>
    rivals(way).map(({ variants, targetRatio }) => ({ targetRatio, ways: variants.map(contestant(target)) }));
  try {
    const receiveMs = () => product.receiveMs(port, workload);
    return [
      ...(await race(
        `${name}, send ${load.label}`,
        workload,
        sendMs,
        rivalsGoing('up', partner.sendDirectory),
        options,
      )),
      ...(await race(
        `${name}, receive ${load.label}`,
        workload,
        receiveMs,
        rivalsGoing('down', join(partner.root, 'fetched')),
        options,
      )),
    ];
  } finally {
    await product.stop();
  }
}

async function overSftp(roundTripMs: number, load: Load, rivals, options: BenchOptions): Promise<Figure[]> {
  const ssh = await startOpenSsh({ config: ['LogLevel INFO'] });
  const proxy = roundTripMs > 0 ? await startTcpProxy(ssh.tcpPort, { delayMs: roundTripMs / 2 }) : null;
  const { tcpPort } = proxy ?? ssh;
  const access = { tcpPort, username: ssh.settings.username, keyPath: ssh.privateKeyPath };
  const port = { type: 'sftp', settings: { ...ssh.settings, tcpPort } };
  try {
    return await bothWays(
      { name: `SFTP at ${roundTripMs} ms`, partner: ssh, port, rivals: (way) => rivals(access, way) },
      load,
      options,
    );
  } finally {
    await proxy?.stop();
    await ssh.dispose();
  }
}

const farRivals = (sendRatio: number) => (access, way: Way) => [
  {
    targetRatio: way === 'up' ? sendRatio : 2,
    variants: [
      lftpOverSsh(access, way, 32, 0),
      lftpOverSsh(access, way, 64, 0),
      lftpOverSsh(access, way, 64, 1),
      lftpOverSsh(access, way, 128, 1),
    ],
  },
  {
    targetRatio: 2,
    variants: [sftpBatches(access, way, 64, 1), sftpBatches(access, way, 128, 2), sftpBatches(access, way, 200, 2)],
  },
];

const nearRivals = (targetRatio: number) => (access, way: Way) => [
  { targetRatio, variants: [2, 4, 8].map((parallel) => lftpOverSsh(access, way, parallel, 0)) },
  {
    targetRatio,
    variants: [
      sftpBatches(access, way, 2, 0),
      sftpBatches(access, way, 4, 0),
      sftpBatches(access, way, 8, 0),
      sftpBatches(access, way, 16, 1),
    ],
  },
];

const largeRivals = (targetRatio: number) => (access, way: Way) => [
  { targetRatio, variants: [sftpBatches(access, way, 1, 0), sftpBatches(access, way, 1, 0, ['-R', '256'])] },
];

async function overFtps(load: Load, options: BenchOptions) {
  const ftp = await startVsftpd();
  const rivals = (way) => [
    {
      targetRatio: 1,
      variants: (load.sizes.length > 1 ? [4, 16] : [1]).map((parallel) => lftpOverFtps(ftp, way, parallel)),
    },
  ];
  return bothWays(
    { name: 'FTPS', partner: ftp, port: { type: 'ftp', settings: ftp.settings }, rivals },
    load,
    options,
  ).finally(ftp.stop);
}

/** Each of the server's TCP ports has a proxy, and lftp has as many connections as the product. */
async function overFarFtps(load: Load, options: BenchOptions) {
  // Below the range from which the system picks TCP ports.
  const dataPorts = Array.from({ length: 500 }, (_, index) => 21_000 + index);
  const config = ['pasv_address=127.0.0.1', `pasv_min_port=${dataPorts[0]}`, `pasv_max_port=${dataPorts.at(-1)}`];
  const ftp = await startVsftpd({ host: '127.0.0.2', config });
  const proxies = await Promise.all(
    [ftp.tcpPort, ...dataPorts].map((tcpPort) =>
      startTcpProxy(tcpPort, { tcpPort, targetHost: '127.0.0.2', delayMs: 10 }),
    ),
  );
  const rivals = (way) => [{ targetRatio: 1, variants: [lftpOverFtps(ftp, way, 8)] }];
  return bothWays(
    { name: 'FTPS at 20 ms', partner: ftp, port: { type: 'ftp', settings: ftp.settings }, rivals },
    load,
    options,
  ).finally(() => Promise.all([ftp, ...proxies].map((server) => server.stop())));
}

async function betweenFolders(load: Load, options: BenchOptions) {
  const partner = await diskPartner();
  const port = { type: 'folder', settings: { sendPath: partner.sendDirectory, receivePath: partner.receiveDirectory } };
  return bothWays(
    { name: 'Folder', partner, port, rivals: () => [{ targetRatio: 1, variants: [rsync] }] },
    load,
    options,
  ).finally(partner.stop);
}

export const transferBenches = {
  'sftp-far': (options) => overSftp(20, smallFiles(2000, options), farRivals(3), options),
  'sftp-near': (options) => overSftp(0, smallFiles(10_000, options), nearRivals(2), options),
  'sftp-medium': (options) =>
    overSftp(0, smallFiles(3000, { ...options, fileBytes: 65_536 }), nearRivals(1.5), options),
  'sftp-mixed': (options) => overSftp(20, mixedFiles(2000, options), farRivals(2), options),
  'sftp-large': (options) => overSftp(0, largeFile(options), largeRivals(1), options),
  'sftp-large-far': (options) => overSftp(20, largeFile(options), largeRivals(2), options),
  'ftps-small': (options) => overFtps(smallFiles(1000, options), options),
  'ftps-far': (options) => overFarFtps(smallFiles(300, options), options),
  'ftps-large': (options) => overFtps(largeFile(options), options),
  'folder-small': (options) => betweenFolders(smallFiles(10_000, options), options),
  'folder-large': (options) => betweenFolders(largeFile(options), options),
};
