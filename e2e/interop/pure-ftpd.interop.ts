import { describe } from 'vitest';
import { ftp } from '@/lib/model/port-types/ftp';
import { transport } from '@/lib/transports/ftp';
import { describeConformance } from '../conformance';
import { canRunPureFtpd, startPureFtpd } from '../servers/pure-ftpd';

describe.runIf(canRunPureFtpd)('as root', () => {
  describeConformance({
    name: 'Pure-FTPd',
    transport,
    schema: ftp.schema,
    start: async () => ({ ...(await startPureFtpd()), wrongLogin: { password: 'wrong-password' } }),
  });
});
