import { describeConformance } from '@/e2e/conformance';
import { startHttpPartner } from '@/e2e/servers/http-partner';
import { startTcpProxy } from '@/e2e/servers/tcp-proxy';
import { http } from '@/lib/model/port-types/http';
import { transport } from '.';

describeConformance({
  name: 'HTTP',
  transport,
  schema: http.schema,
  hasFolders: false,
  async start() {
    const partner = await startHttpPartner();
    partner.authorization = 'Bearer right-token';
    const link = await startTcpProxy(partner.tcpPort);
    const origin = `http://127.0.0.1:${link.tcpPort}`;
    return {
      settings: {
        url: `${origin}/in/{name}`,
        receiveUrl: `${origin}/out`,
        auth: { type: 'bearer', token: 'right-token' },
      },
      link,
      wrongLogin: { auth: { type: 'bearer', token: 'wrong-token' } },
      logins: () => partner.requests.filter(({ headers }) => headers.authorization).length,
      delivered: async () => new Map(partner.delivered.map(({ name, body }) => [name, body])),
      async offer(name, bytes) {
        partner.offered = { name, bytes };
      },
      failAfterData() {
        partner.script = () => ({ status: 500 });
        return 'http-status';
      },
      hangAfterData() {
        partner.script = () => 'hang';
      },
      allowAtOnce(count) {
        partner.server.maxConnections = count;
      },
      async stop() {
        await Promise.all([link.stop(), partner.stop()]);
      },
    };
  },
});
