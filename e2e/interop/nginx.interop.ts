import { http } from '@/lib/model/port-types/http';
import { transport } from '@/lib/transports/http';
import { describeConformance } from '../conformance';
import { startNginx } from '../servers/nginx';
import { startTcpProxy } from '../servers/tcp-proxy';

for (const tls of [false, true]) {
  describeConformance({
    name: tls ? 'nginx with TLS and a client certificate' : 'nginx',
    transport,
    schema: http.schema,
    hasFolders: false,
    async start() {
      const server = await startNginx({ tls });
      const link = await startTcpProxy(server.tcpPort);
      const settings = server.settingsAt(link.tcpPort);
      return {
        settings,
        link,
        wrongLogin: { auth: { ...settings.auth, password: 'wrong-password' } },
        delivered: server.delivered,
        offer: (_, bytes) => server.offer('latest', bytes),
        stop: () => link.stop().then(server.stop),
      };
    },
  });
}
