import { writeFile } from 'node:fs/promises';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { diskPartner } from '../conformance/disk-partner';
import { certificates } from './certificates';
import { freePort } from './free-port';
import { writeHostKey } from './host-key-file';
import { passwordHash } from './password-hash';
import { runServer } from './run-server';
import { unpackedPath } from './unpacked';

const account = { username: 'partner', password: 'right-password' };

/** The lines that switch a protocol on, and the settings that a port needs for it. */
type ProtocolSetup = { lines: string[]; settings: object };

/**
 * A real ProFTPD on 127.0.0.1, with FTPS or SFTP. Its one account has the current user's rights.
 * `config` is more lines for proftpd.conf, such as limits.
 */
export async function startProftpd(protocol: 'ftp' | 'sftp', config: string[] = []) {
  const disk = await diskPartner();
  const at = (name: string): string => join(disk.root, name);
  const tcpPort = await freePort();
  const { uid, gid } = userInfo();
  const setup = await (protocol === 'ftp' ? setUpFtps(at) : setUpSftp(at));
  const lines = [
    `ModulePath ${unpackedPath('usr/lib/proftpd')}`,
    'DefaultAddress 127.0.0.1',
    'SocketBindTight on',
    'UseIPv6 off',
    'UseReverseDNS off',
    `Port ${tcpPort}`,
    `PidFile ${at('pid')}`,
    `ScoreboardFile ${at('scoreboard')}`,
    'ControlsEngine off',
    'AuthOrder mod_auth_file.c',
    `AuthUserFile ${at('users')}`,
    'RootLogin on',
    'UseFtpUsers off',
    'RequireValidShell off',
    'DelayTable none',
    'DelayEngine off',
    'WtmpLog off',
    'TransferLog none',
    'AllowOverwrite on',
    ...setup.lines,
    ...config,
  ];
  const user = [account.username, passwordHash(account.password), uid, gid, '', disk.root, '/bin/false'];
  await writeFile(at('users'), `${user.join(':')}\n`, { mode: 0o600 });
  await writeFile(at('proftpd.conf'), `${lines.join('\n')}\n`);
  const stopServer = await runServer(unpackedPath('usr/sbin/proftpd'), ['-n', '-c', at('proftpd.conf')], tcpPort);
  return {
    ...disk,
    /** For a port of that protocol, in both directions. */
    settings: { host: '127.0.0.1', tcpPort, ...account, ...setup.settings, sendPath: 'in', receivePath: 'out' },
    wrongLogin: { password: 'wrong-password' },
    /** Lets a key log in, given as a line of `authorized_keys`. */
    authorize: (publicKey: string) =>
      writeFile(
        at('authorized_keys'),
        `---- BEGIN SSH2 PUBLIC KEY ----\n${publicKey.split(' ')[1]}\n---- END SSH2 PUBLIC KEY ----\n`,
      ),
    /** Stops it and removes its folder. */
    stop: () => stopServer().then(disk.stop),
  };
}

async function setUpFtps(at: (name: string) => string): Promise<ProtocolSetup> {
  const { ca, valid } = certificates();
  await writeFile(at('server.pem'), valid.cert + valid.key, { mode: 0o600 });
  return {
    lines: [
      'LoadModule mod_tls.c',
      'TLSEngine on',
      'TLSRequired on',
      `TLSECCertificateFile ${at('server.pem')}`,
      `TLSECCertificateKeyFile ${at('server.pem')}`,
    ],
    settings: { caCertificate: ca },
  };
}

async function setUpSftp(at: (name: string) => string): Promise<ProtocolSetup> {
  return {
    lines: [
      'LoadModule mod_sftp.c',
      'SFTPEngine on',
      `SFTPHostKey ${at('host_key')}`,
      `SFTPAuthorizedUserKeys file:${at('authorized_keys')}`,
    ],
    settings: { hostKeys: [await writeHostKey(at('host_key'))] },
  };
}
