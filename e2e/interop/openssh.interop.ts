import { generateKeyPairSync } from 'node:crypto';
import { sftp } from '@/lib/model/port-types/sftp';
import { transport } from '@/lib/transports/sftp';
import { describeConformance } from '../conformance';
import { startOpenSsh } from '../servers/openssh';
import { startTcpProxy } from '../servers/tcp-proxy';

const strangersKey = generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey.export({
  type: 'sec1',
  format: 'pem',
});

describeConformance({
  name: 'OpenSSH',
  transport,
  schema: sftp.schema,
  async start() {
    const server = await startOpenSsh();
    const link = await startTcpProxy(server.tcpPort);
    return {
      ...server,
      link,
      settings: { ...server.settings, tcpPort: link.tcpPort },
      wrongLogin: { privateKey: strangersKey },
      stop: () => link.stop().then(server.dispose),
    };
  },
});
