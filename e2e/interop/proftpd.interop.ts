import { ftp } from '@/lib/model/port-types/ftp';
import { sftp } from '@/lib/model/port-types/sftp';
import { transport as ftpTransport } from '@/lib/transports/ftp';
import { transport as sftpTransport } from '@/lib/transports/sftp';
import { describeConformance } from '../conformance';
import { startProftpd } from '../servers/proftpd';

describeConformance({
  name: 'ProFTPD with FTPS',
  transport: ftpTransport,
  schema: ftp.schema,
  start: () => startProftpd('ftp'),
});

describeConformance({
  name: 'ProFTPD with SFTP',
  transport: sftpTransport,
  schema: sftp.schema,
  start: () => startProftpd('sftp'),
});
