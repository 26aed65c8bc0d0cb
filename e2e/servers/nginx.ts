import { writeFile } from 'node:fs/promises';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { diskPartner } from '../conformance/disk-partner';
import { certificates } from './certificates';
import { freePort } from './free-port';
import { runServer } from './run-server';

export type NginxOptions = {
  /** HTTPS, with a private CA and a client certificate. */
  tls?: boolean;
  /** More lines for its `server` block. */
  config?: string;
  /** Where the scratch folder is made. */
  parent?: string;
};

const auth = { type: 'basic', username: 'partner', password: 'right-password' };

/** A real nginx on 127.0.0.1, behind a basic login. It stores what is PUT to `/in/NAME`, and serves `/out/NAME`. */
export async function startNginx({ tls = false, config: more = '', parent }: NginxOptions = {}) {
  const disk = await diskPartner(parent);
  const at = (name: string) => join(disk.root, name);
  const { ca, valid, client } = certificates();
  const tcpPort = await freePort();
  const temporaryPaths = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (use) => `${use}_temp_path ${at(use)};`,
  );
  const tlsLines = `
    ssl_protocols TLSv1.2 TLSv1.3;
    ssl_certificate ${at('server.pem')};
    ssl_certificate_key ${at('server.pem')};
    ssl_client_certificate ${at('ca.pem')};
    ssl_verify_client on;`;
  const config = `
    daemon off;
    ${userInfo().uid === 0 ? 'user root;' : ''}
    pid ${at('nginx.pid')};
    events { worker_connections 1024; }
    http {
      access_log off;
      ${temporaryPaths.join('\n')}
      server {
        listen 127.0.0.1:${tcpPort} ${tls ? 'ssl' : ''};
        ${tls ? tlsLines : ''}
        root ${disk.root};
        auth_basic partner;
        auth_basic_user_file ${at('users')};
        client_max_body_size 0;
        ${more}
        location /in/ { dav_methods PUT; }
      }
    }`;
  await writeFile(at('nginx.conf'), config);
  await writeFile(at('users'), `${auth.username}:{PLAIN}${auth.password}\n`);
  await writeFile(at('server.pem'), valid.cert + valid.key);
  await writeFile(at('ca.pem'), ca);
  const stopServer = await runServer('/usr/sbin/nginx', ['-e', 'stderr', '-c', at('nginx.conf')], tcpPort);
  return {
    ...disk,
    tcpPort,
    /** For an `http` port, which may reach it through a proxy's TCP port. It receives the file called `latest`. */
    settingsAt(viaPort = tcpPort) {
      const origin = `${tls ? 'https' : 'http'}://127.0.0.1:${viaPort}`;
      const identity = tls && { caCertificate: ca, clientCertificate: client.cert, clientKey: client.key };
      return { url: `${origin}/in/{name}`, method: 'PUT', receiveUrl: `${origin}/out/latest`, auth, ...identity };
    },
    /** Stops it and removes its folder. */
    stop: () => stopServer().then(disk.stop),
  };
}
