import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { http } from '@/lib/model/port-types/http';
import { transport } from '@/lib/transports/http';
import { describeConformance } from '../conformance';
import { fetchAll, listOnly } from '../conformance/harness';
import { startHttpPartner } from '../servers/http-partner';
import { startNginx } from '../servers/nginx';
import { startTcpProxy } from '../servers/tcp-proxy';
import { driverOf, failureOf, forTest, smallFile } from '../servers/transport-kit';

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

const { connect } = driverOf(transport, http.schema);

test('a file that nginx keeps only as gzip comes unpacked', async () => {
  const server = await forTest(startNginx({ config: 'gzip_static always;' }));
  await server.offer('latest.gz', gzipSync('a,b'));
  const source = await connect(server.settingsAt(), { direction: 'receive' });
  expect(String(await fetchAll(source, await listOnly(source)))).toBe('a,b');
});

test('a file may have landed when the application behind nginx drops the connection', async () => {
  const application = await forTest(startHttpPartner());
  application.script = () => 'reset';
  const server = await forTest(startNginx({ config: `location /app { proxy_pass ${application.url}; }` }));
  const sender = await connect({ ...server.settingsAt(), url: `http://127.0.0.1:${server.tcpPort}/app` });
  expect(await failureOf(sender.send(smallFile('a')))).toMatchObject({
    cause: { httpStatus: 502 },
    mayHaveLanded: true,
  });
  expect(application.requests).toHaveLength(1);
});
