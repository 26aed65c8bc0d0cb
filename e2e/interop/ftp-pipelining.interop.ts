import { describe, expect, onTestFinished, test } from 'vitest';
import { ftp } from '@/lib/model/port-types/ftp';
import { transport } from '@/lib/transports/ftp';
import { Control } from '@/lib/transports/ftp/control';
import { greet, logIn, serverOf } from '@/lib/transports/ftp/login';
import { answersPipelined } from '@/lib/transports/ftp/pipelining';
import { startProftpd } from '../servers/proftpd';
import { canRunPureFtpd, startPureFtpd } from '../servers/pure-ftpd';
import { driverOf, forTest, smallFile } from '../servers/transport-kit';
import { startVsftpd } from '../servers/vsftpd';

const { connect } = driverOf(transport, ftp.schema);

// Each forbids the name `.denied`, in its own way.
const servers = [
  ['vsftpd', () => startVsftpd({ config: ['deny_file=*denied'] })],
  ['ProFTPD with a path filter', () => startProftpd('ftp', ['PathDenyFilter denied$'])],
  ['ProFTPD with a command filter', () => startProftpd('ftp', ['DenyFilter denied$'])],
  [
    'ProFTPD with a limit',
    () => startProftpd('ftp', ['<Directory /*/*/in/.denied>', '<Limit WRITE>', 'DenyAll', '</Limit>', '</Directory>']),
  ],
];

describe.each(servers)('%s', (_, start) => {
  test.each(['in/.denied', 'in/no-folder/a', 'out'])(
    'applies no RNTO to an earlier file whose rename to %s has failed',
    async (refusedName) => {
      const server = await forTest(start());
      await server.occupy('first', Buffer.from('first'));
      const settings = ftp.schema.parse(server.settings);
      const control = new Control(serverOf(settings, 5000));
      onTestFinished(() => control.close());
      await greet(control, settings);
      await logIn(control, settings);
      expect(control.server.pipelining).toBe('unchecked');
      expect(await answersPipelined(control)).toBe(true);

      const commands = ['RNFR in/first', `RNTO ${refusedName}`, 'RNFR in/gone', 'RNTO in/second'];
      const replies = await Promise.all(commands.map((command) => control.ask(command)));
      expect(replies.map(({ code }) => code >= 400)).toEqual([false, true, true, true]);
      expect([...(await server.delivered()).keys()]).toEqual(['first']);
    },
  );
});

test.each([
  ['vsftpd', true, startVsftpd],
  ['ProFTPD', true, () => startProftpd('ftp')],
  ...(canRunPureFtpd ? [['Pure-FTPd', false, startPureFtpd]] : []),
])('a backlog reaches %s whole; pipelined: %s', async (_, isPipelined, start) => {
  const server = await forTest(start());
  const session = await connect(server.settings, { concurrency: 4 });
  const names = Array.from({ length: 300 }, (_, number) => `${number}.edi`);
  let pipelined = 0;
  await Promise.all(names.map((name) => session.send({ ...smallFile(name), onUploaded: () => pipelined++ })));
  expect(pipelined > 0).toBe(isPipelined);
  expect(await server.delivered()).toEqual(new Map(names.map((name) => [name, Buffer.from(name)])));
});
