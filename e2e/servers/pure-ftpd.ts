import { execFile } from 'node:child_process';
import { chmod, writeFile } from 'node:fs/promises';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { diskPartner } from '../conformance/disk-partner';
import { certificates } from './certificates';
import { freePort } from './free-port';
import { passwordHash } from './password-hash';
import { runServer } from './run-server';
import { unpackedPath } from './unpacked';

/** Debian's build starts only as root. */
export const canRunPureFtpd = userInfo().uid === 0;

const account = { username: 'partner', password: 'right-password' };
/** It lets no account be root. */
const nobody = 65_534;

/** A real Pure-FTPd on 127.0.0.1, with explicit TLS. `flags` are more of its options, such as limits. */
export async function startPureFtpd(flags: string[] = []) {
  const disk = await diskPartner();
  const at = (name: string): string => join(disk.root, name);
  const { ca, valid } = certificates();
  const tcpPort = await freePort();
  await Promise.all([disk.root, disk.sendDirectory, disk.receiveDirectory].map((folder) => chmod(folder, 0o777)));
  await writeFile(at('server.pem'), valid.cert + valid.key);
  // A home that ends in /./ is the account's root.
  const user = [account.username, passwordHash(account.password), nobody, nobody, '', `${disk.root}/./`];
  await writeFile(at('users'), `${user.join(':')}${':'.repeat(12)}\n`);
  await promisify(execFile)(unpackedPath('usr/bin/pure-pw'), ['mkdb', at('users.pdb'), '-f', at('users')]);
  const options = [
    ['--bind', `127.0.0.1,${tcpPort}`],
    ['--login', `puredb:${at('users.pdb')}`],
    ['--pidfile', at('pid')],
    ['--tls', '1', '--certfile', at('server.pem')],
    ['--noanonymous', '--dontresolve', '--syslogfacility', 'none'],
  ];
  const stopServer = await runServer(unpackedPath('usr/sbin/pure-ftpd'), [...options.flat(), ...flags], tcpPort);
  return {
    ...disk,
    /** For an `ftp` port, in both directions. */
    settings: { host: '127.0.0.1', tcpPort, ...account, caCertificate: ca, sendPath: 'in', receivePath: 'out' },
    /** Stops it and removes its folder. */
    stop: () => stopServer().then(disk.stop),
  };
}
