import { describeConformance } from '@/e2e/conformance';
import { startSftpServer } from '@/e2e/servers/sftp-server';
import { startTcpProxy } from '@/e2e/servers/tcp-proxy';
import { sftp } from '@/lib/model/port-types/sftp';
import { transport } from '.';

const requestsFor = { stat: ['STAT', 'LSTAT', 'FSTAT'], list: ['OPENDIR'], rename: ['RENAME'], remove: ['REMOVE'] };

describeConformance({
  name: 'SFTP',
  transport,
  schema: sftp.schema,
  async start() {
    const server = await startSftpServer();
    const link = await startTcpProxy(server.tcpPort);
    const { faults } = server;
    return {
      ...server,
      link,
      settings: { ...server.settings, tcpPort: link.tcpPort },
      delivered: async () => faults.takenFiles ?? server.delivered(),
      wrongLogin: { password: 'not the password' },
      logins: () => server.logins.length,
      failAfterData() {
        faults.failsOnClose = true;
        return 'rejected';
      },
      keepOnlyPart: () => Object.assign(faults, { keepsOnlyPart: true }),
      hangAfterData: () => Object.assign(faults, { hangs: ['CLOSE'] }),
      takeOnArrival: () => Object.assign(faults, { takenFiles: new Map() }),
      allowAtOnce: (count) => Object.assign(faults, { mostOpenFiles: count, limitStatus: 3 }),
      reads: () => faults.reads ?? 0,
      misstateSizes: (statedSize) => Object.assign(faults, { statedSize }),
      misstateDates: () => Object.assign(faults, { listingOffsetSeconds: 3 * 3600 }),
      omitFacts: (omittedFacts) => Object.assign(faults, { omittedFacts }),
      removeOnOpen: () => Object.assign(faults, { removesOnOpen: true }),
      shortenReads: () => Object.assign(faults, { mostBytesPerRead: 16_384 }),
      refuse(requests) {
        faults.denied = [...(faults.denied ?? []), ...requests.flatMap((request) => requestsFor[request])];
      },
      stop: () => link.stop().then(server.dispose),
    };
  },
});
