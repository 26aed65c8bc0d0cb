import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { type DiskPartner, diskPartner } from '../conformance/disk-partner';
import { freePort } from './free-port';
import { fingerprintOfLine } from './ssh-fingerprint';

const run = promisify(execFile);
const sshd = '/usr/sbin/sshd';

export const hasOpenSsh = existsSync(sshd);

export type OpenSshOptions = {
  /** More lines for sshd_config. They win over the usual ones. */
  config?: string[];
  /** Flags for internal-sftp, such as `-P posix-rename` to forbid a request. */
  sftpFlags?: string;
  /** Where the scratch folder is made. */
  parent?: string;
};

export type OpenSsh = Omit<DiskPartner, 'stop'> & {
  tcpPort: number;
  /** For an `sftp` port, in both directions. `hostKeys` holds the key that the server first had. */
  settings: {
    host: string;
    tcpPort: number;
    username: string;
    privateKey: string;
    hostKeys: string[];
    sendPath: string;
    receivePath: string;
  };
  /** For `sftp -i` and other clients. */
  privateKeyPath: string;
  /** Lets another key in. */
  authorize(publicKey: string): Promise<void>;
  /** Logins so far, good and bad. */
  logins(): number;
  /** SFTP channels that were started so far, and those that have ended. */
  channels(): { started: number; ended: number };
  /** Starts it again, on the same TCP port. */
  start(): Promise<void>;
  /** Refuses new connections and drops the open ones. The files stay. */
  stop(): Promise<void>;
  /** Restarts it with a new host key, and gives that key's fingerprint. */
  changeHostKey(): Promise<string>;
  /** Stops it and removes its folder. */
  dispose(): Promise<void>;
};

/** A real sshd on 127.0.0.1, which lets the current user in by key. */
export async function startOpenSsh(options: OpenSshOptions = {}): Promise<OpenSsh> {
  const disk = await diskPartner(options.parent);
  const at = (name: string): string => join(disk.root, name);
  const tcpPort = await freePort();
  const [hostKey, userKey] = await Promise.all([makeKey(at('host_key')), makeKey(at('user_key'))]);
  await writeFile(at('authorized_keys'), userKey);
  await writeFile(at('sshd_config'), configFor(disk.root, tcpPort, options));
  // Only an sshd that runs as root separates privileges, and it then needs this folder.
  if (userInfo().uid === 0 && process.platform === 'linux') await mkdir('/run/sshd', { recursive: true, mode: 0o755 });

  let daemon: ChildProcess | null = null;
  let logins = 0;
  const channels = { started: 0, ended: 0 };
  const killAtExit = (): unknown => daemon?.kill();

  async function start(): Promise<void> {
    if (daemon) return;
    const started = spawn(sshd, ['-D', '-e', '-f', at('sshd_config')], {
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    daemon = started;
    process.once('exit', killAtExit);
    await new Promise((resolve, reject) => {
      let lastLine = '';
      started.once('error', reject).once('close', () => reject(new Error(`sshd did not start: ${lastLine}`)));
      createInterface(started.stderr).on('line', (line) => {
        lastLine = line;
        if (line.startsWith('Server listening')) resolve(null);
        if (/^(Accepted|Failed) (publickey|password)/.test(line)) logins++;
        if (line.startsWith('Starting session')) channels.started++;
        if (line.startsWith('Close session')) channels.ended++;
      });
    });
  }

  async function stop(): Promise<void> {
    const running = daemon;
    daemon = null;
    process.off('exit', killAtExit);
    if (!running?.pid || running.exitCode !== null) return;
    // Frozen first, so that it starts no session between the count and the kill.
    running.kill('SIGSTOP');
    const sessions = await descendantsOf(running.pid);
    const exited = once(running, 'exit');
    running.kill('SIGKILL');
    for (const pid of sessions) killIfAlive(pid);
    await exited;
  }

  await start();
  return {
    ...disk,
    tcpPort,
    settings: {
      host: '127.0.0.1',
      tcpPort,
      username: userInfo().username,
      privateKey: await readFile(at('user_key'), 'utf8'),
      hostKeys: [fingerprintOfLine(hostKey)],
      sendPath: disk.sendDirectory,
      receivePath: disk.receiveDirectory,
    },
    privateKeyPath: at('user_key'),
    authorize: (publicKey) => writeFile(at('authorized_keys'), `${publicKey}\n`, { flag: 'a' }),
    logins: () => logins,
    channels: () => ({ ...channels }),
    start,
    stop,
    async changeHostKey() {
      await stop();
      const fingerprint = fingerprintOfLine(await makeKey(at('host_key')));
      await start();
      return fingerprint;
    },
    async dispose() {
      await stop();
      await disk.stop();
    },
  };
}

function configFor(root: string, tcpPort: number, { config = [], sftpFlags = '' }: OpenSshOptions): string {
  return [
    ...config,
    `ListenAddress 127.0.0.1:${tcpPort}`,
    `HostKey "${root}/host_key"`,
    `AuthorizedKeysFile "${root}/authorized_keys"`,
    'PidFile none',
    'StrictModes no',
    'UsePAM no',
    'PasswordAuthentication no',
    'KbdInteractiveAuthentication no',
    'DisableForwarding yes',
    'LogLevel VERBOSE',
    'MaxStartups 512',
    'MaxSessions 512',
    `Subsystem sftp internal-sftp ${sftpFlags}`,
    '',
  ].join('\n');
}

/** Gives the public key's line. */
async function makeKey(path: string): Promise<string> {
  await rm(path, { force: true });
  await run('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-C', 'test', '-f', path]);
  return readFile(`${path}.pub`, 'utf8');
}

/** Each connection has processes in a session of their own, which outlive the daemon. */
async function descendantsOf(ancestor: number): Promise<number[]> {
  const { stdout } = await run('ps', ['-A', '-o', 'pid=', '-o', 'ppid=']);
  const pairs = stdout
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/).map(Number) as [number, number]);
  const below = (pid: number): number[] =>
    pairs.flatMap(([child, parent]) => (parent === pid ? [child, ...below(child)] : []));
  return below(ancestor);
}

function killIfAlive(pid: number): void {
  try {
    process.kill(pid, 'SIGKILL');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
  }
}
