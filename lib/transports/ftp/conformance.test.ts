import { readFileSync, rmSync, truncateSync } from 'node:fs';
import { basename } from 'node:path';
import { describeConformance, diskPartner } from '@/e2e/conformance';
import { startFtpServer } from '@/e2e/servers/ftp-server';
import { ftp } from '@/lib/model/port-types/ftp';
import { transport } from '.';

for (const [name, options] of [
  ['FTP with explicit TLS, a server that lists to the minute and renames over files', {}],
  [
    'plain FTP, a server that has MLSD and will not rename over files',
    { tls: 'none', hasFacts: true, keepsExisting: true },
  ],
]) {
  describeConformance({ name, transport, schema: ftp.schema, start: () => startPartner(options) });
}

async function startPartner(options) {
  const disk = await diskPartner();
  const server = await startFtpServer({ root: disk.root, ...options });
  const taken = new Map();
  return {
    ...disk,
    settings: { ...server.settings, sendPath: 'in', receivePath: '/out/' },
    link: server.link,
    wrongLogin: { password: 'wrong-password' },
    logins: () => server.logins,
    delivered: async () => new Map([...taken, ...(await disk.delivered())]),
    failAfterData() {
      server.onStored = () => '552 Storage allocation exceeded.';
      return 'partner-full';
    },
    hangAfterData() {
      server.onStored = () => 'hang';
    },
    keepOnlyPart() {
      server.onStored = (path) => truncateSync(path, 100);
    },
    takeOnArrival() {
      server.onRenamed = (path) => taken.set(basename(path), readFileSync(path)) && rmSync(path);
    },
    allowAtOnce(count) {
      server.maxConnections = count;
    },
    async stop() {
      await server.stop();
      await disk.stop();
    },
  };
}
