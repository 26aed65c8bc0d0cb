import { join } from 'node:path';
import { diskPartner } from '../conformance/disk-partner';
import { freePort } from './free-port';
import { writeHostKey } from './host-key-file';
import { runServer } from './run-server';

const account = { username: 'partner', password: 'right-password' };

/** rclone's SFTP server on 127.0.0.1. It is built on the Go library that SFTPGo and many gateways use. */
export async function startRclone() {
  const disk = await diskPartner();
  const at = (name: string): string => join(disk.root, name);
  const tcpPort = await freePort();
  const hostKey = await writeHostKey(at('host_key'));
  const options = [
    ['--addr', `127.0.0.1:${tcpPort}`],
    ['--user', account.username, '--pass', account.password],
    ['--key', at('host_key'), '--authorized-keys', ''],
    ['--config', at('rclone.conf')],
    // Tests change the folder behind its back.
    ['--dir-cache-time', '0s'],
  ];
  const stopServer = await runServer('rclone', ['serve', 'sftp', disk.root, ...options.flat()], tcpPort);
  return {
    ...disk,
    /** For an `sftp` port, in both directions. */
    settings: { host: '127.0.0.1', tcpPort, ...account, hostKeys: [hostKey], sendPath: '/in', receivePath: '/out' },
    wrongLogin: { password: 'wrong-password' },
    /** Stops it and removes its folder. */
    stop: () => stopServer().then(disk.stop),
  };
}
