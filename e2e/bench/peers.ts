import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { Workload } from './workload';

/** One way to run a peer. It copies the workload's files into `target`. */
export type Variant = { label: string; copy(workload: Workload, target: string): Promise<unknown> };

export type Way = 'up' | 'down';

export async function run(command: string, args: string[], input = '', env = process.env) {
  const child = spawn(command, args, { stdio: ['pipe', 'ignore', 'pipe'], env });
  child.stdin.on('error', () => {}).end(input);
  // An SSH master keeps its output open after the command that started it has ended.
  const complaints = text(child.stderr);
  const [status] = await once(child, 'exit');
  if (status !== 0) throw new Error(`${command} failed: ${await complaints}`);
}

export type SshAccess = { tcpPort: number; username: string; keyPath: string };

function sshOptions({ tcpPort, username, keyPath }: SshAccess) {
  const options = {
    Port: tcpPort,
    User: username,
    IdentityFile: keyPath,
    Ciphers: 'aes128-gcm@openssh.com',
    KexAlgorithms: 'curve25519-sha256',
    StrictHostKeyChecking: 'no',
    UserKnownHostsFile: '/dev/null',
    LogLevel: 'ERROR',
  };
  return ['-F', '/dev/null', ...Object.entries(options).map(([name, value]) => `-o${name}=${value}`)];
}

/** The time to open the shared connections counts, as the product's does. */
async function withMasters(
  access: SshAccess,
  count: number,
  work: (optionsOf: (index: number) => string[]) => Promise<unknown>,
) {
  const optionsOf = (index) => [
    ...sshOptions(access),
    ...(count > 0 ? [`-oControlPath=${join(dirname(access.keyPath), `master-${index % count}`)}`] : []),
  ];
  const onEach = (flags) =>
    Promise.all(Array.from({ length: count }, (_, index) => run('ssh', [...optionsOf(index), ...flags, '127.0.0.1'])));
  await onEach(['-M', '-N', '-f']);
  await work(optionsOf).finally(() => onEach(['-O', 'exit']));
}

/** Several scripted `sftp -b`, each with its share of the files. */
export function sftpBatches(
  access: SshAccess,
  way: Way,
  processes: number,
  masters: number,
  flags: string[] = [],
): Variant {
  return {
    label: [`${processes} × sftp -b`, ...flags, masters > 0 ? `over ${masters} shared` : ''].join(' ').trim(),
    copy: ({ files }, target) =>
      withMasters(access, masters, (optionsOf) =>
        Promise.all(
          Array.from({ length: processes }, (_, index) => {
            const share = files.filter((_file, position) => position % processes === index);
            const script = share
              .map(({ name, path }) => `@${way === 'up' ? 'put' : 'get'} ${path} ${join(target, name)}\n`)
              .join('');
            return run('sftp', [...optionsOf(index), ...flags, '-q', '-b', '-', '127.0.0.1'], script);
          }),
        ),
      ),
  };
}

function lftpMirror(settings: string[], url: string, way: Way, parallel: number, from: string, to: string) {
  const mirror = `mirror ${way === 'up' ? '-R' : ''} --no-perms --parallel=${parallel} ${from} ${to}`;
  return run('lftp', ['--norc', '-c', [...settings, 'set net:max-retries 2', `open ${url}`, mirror].join('; ')]);
}

export function lftpOverSsh(access: SshAccess, way: Way, parallel: number, masters: 0 | 1): Variant {
  return {
    label: `lftp, ${parallel} parallel${masters ? ' over 1 shared' : ''}`,
    copy: ({ folder }, target) =>
      withMasters(access, masters, (optionsOf) => {
        const settings = [`set sftp:connect-program "ssh -a -x ${optionsOf(0).join(' ')}"`];
        return lftpMirror(settings, `-u ${access.username}, sftp://127.0.0.1`, way, parallel, folder, target);
      }),
  };
}

export function lftpOverFtps({ root, caPath, settings }, way: Way, parallel: number): Variant {
  const options = [
    `set ssl:ca-file ${caPath}`,
    'set ftp:ssl-force yes',
    'set ftp:ssl-protect-data yes',
    'set ftp:use-site-utime no',
    'set ftp:use-site-utime2 no',
  ];
  const url = `-u ${settings.username},${settings.password} ftp://127.0.0.1:${settings.tcpPort}`;
  const remote = (path) => path.slice(root.length + 1);
  return {
    label: `lftp, ${parallel} parallel`,
    copy: ({ folder }, target) =>
      way === 'up'
        ? lftpMirror(options, url, way, parallel, folder, remote(target))
        : lftpMirror(options, url, way, parallel, remote(folder), target),
  };
}

/** `bucket` stands for the target going up, and for the workload's folder coming down. */
export function rclone(
  { endpoint, accessKeyId, secretAccessKey },
  way: Way,
  transfers: number,
  bucket: () => string,
): Variant {
  const flags = { provider: 'Other', endpoint, 'access-key-id': accessKeyId, 'secret-access-key': secretAccessKey };
  const args = [
    ...Object.entries(flags).map(([name, value]) => `--s3-${name}=${value}`),
    ...[
      '--config=',
      '--s3-no-check-bucket',
      '--s3-no-head',
      '--s3-no-head-object=false',
      '--use-server-modtime',
      '--no-check-dest',
      `--transfers=${transfers}`,
    ],
  ];
  return {
    label: `rclone, ${transfers} transfers`,
    copy: ({ folder }, target) =>
      run(
        'rclone',
        ['copy', ...args, ...(way === 'up' ? [folder, `:s3:${bucket()}`] : [`:s3:${bucket()}`, target])],
        '',
        { PATH: process.env.PATH },
      ),
  };
}

export const rsync: Variant = {
  label: 'rsync --fsync',
  copy: ({ folder }, target) => run('rsync', ['--recursive', '--whole-file', '--fsync', `${folder}/`, target]),
};
