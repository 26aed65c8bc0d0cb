import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { diskPartner } from '../conformance/disk-partner';
import { certificates } from './certificates';
import { freePort } from './free-port';
import { runServer } from './run-server';

export type VsftpdOptions = {
  tls?: 'explicit' | 'implicit' | 'none';
  /** More lines for vsftpd.conf. They win over the usual ones. */
  config?: string[];
  /** Where the scratch folder is made. */
  parent?: string;
  /** Another loopback address to listen on, for a proxy that takes its place on 127.0.0.1. */
  host?: string;
};

const password = 'right-password';

/**
 * A real vsftpd on 127.0.0.1, which demands TLS session reuse. It runs as the current user and needs no system
 * account: its anonymous user is let in by one password only.
 */
export async function startVsftpd({ tls = 'explicit', config = [], parent, host = '127.0.0.1' }: VsftpdOptions = {}) {
  const disk = await diskPartner(parent);
  const at = (name: string) => join(disk.root, name);
  const { ca, valid } = certificates();
  const tcpPort = await freePort();
  const switchedOn = [
    ...['listen', 'run_as_launching_user', 'anonymous_enable', 'secure_email_list_enable', 'write_enable'],
    ...['anon_upload_enable', 'anon_other_write_enable', 'anon_mkdir_write_enable'],
    ...(tls === 'none'
      ? []
      : ['ssl_enable', 'allow_anon_ssl', 'force_anon_logins_ssl', 'force_anon_data_ssl', 'require_ssl_reuse']),
    ...(tls === 'implicit' ? ['implicit_ssl'] : []),
  ];
  const switchedOff = [
    'background',
    'anon_world_readable_only',
    'isolate',
    'isolate_network',
    'seccomp_sandbox',
    'ssl_request_cert',
  ];
  const lines = [
    ...switchedOn.map((name) => `${name}=YES`),
    ...switchedOff.map((name) => `${name}=NO`),
    `listen_address=${host}`,
    `listen_port=${tcpPort}`,
    `anon_root=${disk.root}`,
    `email_password_file=${at('passwords')}`,
    `rsa_cert_file=${at('server.pem')}`,
    'ssl_ciphers=HIGH',
    'delay_failed_login=0',
    'max_per_ip=0',
    ...config,
  ];
  await writeFile(at('passwords'), `${password}\n`);
  await writeFile(at('server.pem'), valid.cert + valid.key);
  await writeFile(at('ca.pem'), ca);
  await writeFile(at('vsftpd.conf'), `${lines.join('\n')}\n`);
  const stopServer = await runServer('/usr/sbin/vsftpd', [at('vsftpd.conf')], tcpPort, host);
  return {
    ...disk,
    tcpPort,
    /** For lftp and other clients. */
    caPath: at('ca.pem'),
    /** For an `ftp` port, in both directions. */
    settings: {
      host: '127.0.0.1',
      tcpPort,
      username: 'ftp',
      password,
      tls,
      caCertificate: ca,
      sendPath: 'in',
      receivePath: 'out',
    },
    /** Stops it and removes its folder. */
    stop: () => stopServer().then(disk.stop),
  };
}
