import { hash } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describeConformance } from '@/e2e/conformance';
import { startAs2Partner } from '@/e2e/servers/as2-partner';
import { startTcpProxy } from '@/e2e/servers/tcp-proxy';
import { pack, them, us } from '@/e2e/support/as2-kit';
import { collect } from '@/lib/as2/byte-reader';
import { as2 } from '@/lib/model/port-types/as2';
import { payloadBlocks } from '../shared/payload-blocks';
import { transport } from '.';

/** In the engine a step makes each file into a message first. Here it is signed and encrypted on its way in. */
async function openSender(settings, options) {
  const sender = await transport.openSender(settings, options);
  return {
    get isOpen() {
      return sender.isOpen;
    },
    close: () => sender.close(),
    async send(file) {
      const content = await collect(payloadBlocks(file, Math.max(1, file.size)), Infinity);
      const { headers, body } = await pack(content, { name: file.name, digest: 'sha256', cipher: 'aes256-cbc' });
      const path = join(options.forbiddenDirectory, `${file.id}.message`);
      await writeFile(path, body);
      return sender.send({ ...file, headers, size: body.length, sha256: hash('sha256', body), content: { path } });
    },
  };
}

describeConformance({
  name: 'AS2',
  transport: { ...transport, openSender },
  schema: as2.schema,
  hasFolders: false,
  hasSource: false,
  async start() {
    const partner = await startAs2Partner(them, us);
    const { http } = partner;
    http.authorization = 'Bearer right-token';
    const link = await startTcpProxy(http.tcpPort);
    const keys = { localKeys: ['A'], partnerCertificates: ['B'] };
    const url = `http://127.0.0.1:${link.tcpPort}/as2`;
    return {
      settings: { localId: 'US', partnerId: 'THEM', ...keys, url, auth: { type: 'bearer', token: 'right-token' } },
      link,
      wrongLogin: { auth: { type: 'bearer', token: 'wrong-token' } },
      logins: () => http.requests.filter(({ headers }) => headers.authorization).length,
      async delivered() {
        const taken = partner.messages.filter(({ request }) => http.delivered.includes(request));
        return new Map(taken.map(({ name, content }) => [name, content]));
      },
      failAfterData() {
        partner.script = () => ({ status: 500 });
        return 'http-status';
      },
      hangAfterData() {
        partner.script = () => 'hang';
      },
      allowAtOnce(count) {
        http.server.maxConnections = count;
      },
      async stop() {
        await Promise.all([link.stop(), http.stop()]);
      },
    };
  },
});
