import { expect, test } from 'vitest';
import { ftp } from '@/lib/model/port-types/ftp';
import { transport } from '@/lib/transports/ftp';
import { describeConformance } from '../conformance';
import { driverOf, failureOf, forTest, smallFile } from '../servers/transport-kit';
import { startVsftpd, type VsftpdOptions } from '../servers/vsftpd';

const variants: [string, VsftpdOptions][] = [
  ['explicit TLS', {}],
  ['implicit TLS', { tls: 'implicit' }],
  ['no TLS', { tls: 'none' }],
];

for (const [name, options] of variants) {
  describeConformance({
    name: `vsftpd with ${name}`,
    transport,
    schema: ftp.schema,
    start: async () => ({ ...(await startVsftpd(options)), wrongLogin: { password: 'wrong-password' } }),
  });
}

const { connect } = driverOf(transport, ftp.schema);
const names = Array.from({ length: 20 }, (_, number) => `${number}.edi`);

test.each([
  ['allows two connections', ['max_per_ip=2'], {}],
  ['announces an address that is not its own', ['pasv_address=127.0.0.9'], {}],
  ['demands a clean end to each upload', ['strict_ssl_read_eof=YES'], {}],
  ['has no PASV', ['cmds_denied=PASV'], {}],
  ['lets the account neither list nor look', ['cmds_denied=LIST,NLST,SIZE,MDTM,RETR'], {}],
  ['forbids renames', ['cmds_denied=RNFR,RNTO'], { temporaryName: false }],
])('every file reaches a vsftpd that %s', async (_, config, settings) => {
  const server = await forTest(startVsftpd({ config }));
  const session = await connect({ ...server.settings, ...settings });
  await Promise.all(names.map((name) => session.send(smallFile(name))));
  expect(await server.delivered()).toEqual(new Map(names.map((name) => [name, Buffer.from(name)])));
});

test('a vsftpd that forbids renames keeps no temporary file', async () => {
  const server = await forTest(startVsftpd({ config: ['cmds_denied=RNFR,RNTO'] }));
  const error = await failureOf((await connect(server.settings)).send(smallFile('a.edi')));
  expect(error).toMatchObject({ cause: { code: 'permission' }, isConnectionFault: false });
  expect((await server.delivered()).size).toBe(0);
});
