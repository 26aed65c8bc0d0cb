import { ftp } from '@/lib/model/port-types/ftp';
import { sftp } from '@/lib/model/port-types/sftp';
import { transport as ftpTransport } from '@/lib/transports/ftp';
import { transport as sftpTransport } from '@/lib/transports/sftp';
import { testNameEncodings } from '../conformance/name-encodings';
import { startOpenSsh } from '../servers/openssh';
import { startVsftpd } from '../servers/vsftpd';

testNameEncodings({ name: 'vsftpd', transport: ftpTransport, schema: ftp.schema, start: () => startVsftpd() });

testNameEncodings({
  name: 'OpenSSH',
  transport: sftpTransport,
  schema: sftp.schema,
  start: () => startOpenSsh().then((server) => ({ ...server, stop: server.dispose })),
});
