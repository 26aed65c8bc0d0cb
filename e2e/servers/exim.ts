import { chmod, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import PostalMime from 'postal-mime';
import { certificates } from './certificates';
import { freePort } from './free-port';
import { runServer } from './run-server';

const password = 'right-password';

/**
 * A real Exim on 127.0.0.1 that demands a login. It has mailboxes for `ops` and `night` at example.com, and no route
 * to any other host.
 */
export async function startExim(tls: 'starttls' | 'implicit' | 'none') {
  const root = await mkdtemp(join(tmpdir(), 'breakwater-exim-'));
  const tcpPort = await freePort();
  const { ca, valid } = certificates();
  // Exim delivers nothing as root.
  const { uid, gid } = userInfo().uid === 0 ? { uid: 'Debian-exim', gid: 'Debian-exim' } : userInfo();
  await chmod(root, 0o777);
  await writeFile(join(root, 'server.pem'), valid.cert + valid.key);
  await writeFile(
    join(root, 'exim.conf'),
    `exim_user = ${uid}
    exim_group = ${gid}
    deliver_drop_privilege
    keep_environment =
    primary_hostname = localhost
    spool_directory = ${root}/spool
    log_file_path = ${root}/%s.log
    pid_file_path = ${root}/exim.pid
    local_interfaces = 127.0.0.1
    daemon_smtp_ports = ${tcpPort}
    tls_certificate = ${root}/server.pem
    tls_advertise_hosts = ${tls === 'none' ? '' : '*'}
    ${tls === 'implicit' ? `tls_on_connect_ports = ${tcpPort}` : ''}
    acl_smtp_rcpt = recipient

    begin acl
    recipient:
      require authenticated = *
      require verify = recipient
      accept

    begin routers
    mailboxes:
      driver = accept
      domains = example.com
      local_parts = ops : night
      transport = maildir

    begin transports
    maildir:
      driver = appendfile
      maildir_format
      directory = ${root}/$local_part_data
      user = ${uid}
      group = ${gid}

    begin authenticators
    plain:
      driver = plaintext
      public_name = PLAIN
      server_prompts = :
      server_condition = \${if eq{$auth2/$auth3}{mailer/${password}}}
    `,
    { mode: 0o644 },
  );
  const stopServer = await runServer('/usr/sbin/exim4', ['-C', join(root, 'exim.conf'), '-bdf'], tcpPort);

  return {
    /** The `smtp` of a channel that reaches this server. */
    settings: {
      host: '127.0.0.1',
      tcpPort,
      tls,
      username: 'mailer',
      password,
      caCertificate: ca,
      from: 'breakwater@example.com',
      to: ['ops@example.com'],
    },
    async mailsOf(mailbox: string) {
      const folder = join(root, mailbox, 'new');
      const names = await readdir(folder).catch(() => []);
      return Promise.all(names.map(async (name) => PostalMime.parse(await readFile(join(folder, name)))));
    },
    stop: () => stopServer().then(() => rm(root, { recursive: true, force: true, maxRetries: 3 })),
  };
}
