import { readdir } from 'node:fs/promises';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startOpenSsh } from '../servers/openssh';
import { startProftpd } from '../servers/proftpd';
import { canRunPureFtpd, startPureFtpd } from '../servers/pure-ftpd';
import { forTest } from '../servers/transport-kit';
import { startVsftpd } from '../servers/vsftpd';
import { handleOf, minutes, numbered, portRig } from '../support/engine-rig';

const order = Buffer.from('order');
const statuses = async (rig) => (await rig.files()).map(({ status }) => status);
const failures = async (rig) => (await rig.tries()).flatMap(({ cause }) => cause ?? []);

async function rigOf(type, starting, settings = {}) {
  const server = await forTest(starting);
  const port = { type, settings: { ...server.settings, settleSeconds: 0, ...settings } };
  return { server, port, rig: await portRig(port) };
}

describe.each(['ftp', 'sftp'] as const)('ProFTPD over %s', (type) => {
  test.each(['MaxClientsPerUser 1', 'MaxClientsPerUser 1 "Go away"', 'MaxClientsPerHost 1'])(
    'with %s serves both directions, a second port and Test connection',
    async (limit) => {
      const { server, port, rig } = await rigOf(type, startProftpd(type, [limit]), { afterReceive: 'delete' });
      await rig.call('createPort', { id: 'second', type, settings: { ...port.settings, receivePath: '' } });
      const second = handleOf(rig, rig.clock, 'second');
      await rig.queue('first.txt');
      expect(await rig.call('testPort', { id: 'acme' })).toMatchObject({ ok: true });
      await server.offer('a.edi', order);
      await rig.receive();
      await Promise.all([rig.queue(...numbered(10)), second.queue(...numbered(10, 'other'))]);
      expect([...(await failures(rig)), ...(await failures(second))]).toEqual([]);
      expect([(await server.delivered()).size, await readdir(server.receiveDirectory)]).toEqual([21, []]);
    },
  );

  test('with MaxTransfersPerUser 2 takes and gives every file', async () => {
    const starting = startProftpd(type, ['MaxTransfersPerUser STOR 2', 'MaxTransfersPerUser RETR 2']);
    const { rig } = await rigOf(type, starting, { receivePath: 'in' });
    await rig.queueTexts(numbered(60).map((name) => [name, name.repeat(5000)]));
    await rig.receive();
    expect(await failures(rig)).toEqual([]);
    expect((await statuses(rig)).sort()).toEqual([...Array(60).fill('received'), ...Array(60).fill('success')]);
  });
});

test('a ProFTPD that refuses a transfer at once has its own reply as the cause', async () => {
  const { server, rig } = await rigOf('ftp', startProftpd('ftp', ['<Limit STOR RETR>', 'DenyAll', '</Limit>']));
  await server.offer('a.edi', order);
  await rig.queue('b.edi');
  await rig.receive();
  const refused = { code: 'permission', detail: expect.stringMatching(/^550/) };
  expect(await failures(rig)).toMatchObject([refused, refused]);
});

test('a ProFTPD that forbids DELE and SIZE has a file received once, and keeps it under its name', async () => {
  const starting = startProftpd('ftp', ['<Limit DELE SIZE>', 'DenyAll', '</Limit>']);
  const { server, rig } = await rigOf('ftp', starting, { afterReceive: 'delete' });
  await server.offer('a.edi', order);
  for (let poll = 0; poll < 3; poll++) await rig.receive();
  expect(await statuses(rig)).toEqual(['received']);
  expect(await readdir(server.receiveDirectory)).toEqual(['a.edi']);
});

test.each([
  ['vsftpd without SIZE', () => startVsftpd({ config: ['cmds_denied=SIZE'] })],
  ['vsftpd without SIZE and MDTM', () => startVsftpd({ config: ['cmds_denied=SIZE,MDTM'] })],
  ['ProFTPD without SIZE', () => startProftpd('ftp', ['<Limit SIZE>', 'DenyAll', '</Limit>'])],
  ['ProFTPD without any look', () => startProftpd('ftp', ['<Limit SIZE MDTM MLST>', 'DenyAll', '</Limit>'])],
])('a %s has no file overwritten', async (_, start) => {
  const { server, rig } = await rigOf('ftp', start());
  await server.occupy('a.edi', order);
  await rig.queue('a.edi', 'b.edi');
  expect(await statuses(rig)).toEqual(['unsent', 'success']);
  expect((await server.delivered()).get('a.edi')).toEqual(order);
});

test('a server that forbids listings does not pass for an empty folder', async () => {
  const vsftpd = await rigOf('ftp', startVsftpd({ config: ['dirlist_enable=NO'] }));
  expect((await vsftpd.rig.call('testPort', { id: 'acme' })).cause).toMatchObject({ code: 'permission' });
  const { server, rig } = await rigOf('ftp', startProftpd('ftp', ['<Limit LIST MLSD NLST>', 'DenyAll', '</Limit>']));
  await server.offer('a.edi', order);
  await rig.receive();
  expect((await rig.status()).receive.leftOut.examples).toMatchObject([{ reason: 'listing-unreadable' }]);
});

test.each([
  ['vsftpd', () => startVsftpd({ config: ['cmds_denied=LIST'] })],
  ['ProFTPD', () => startProftpd('ftp', ['<Limit LIST MLSD>', 'DenyAll', '</Limit>'])],
])('a %s that lists only names gives its files', async (_, start) => {
  const { server, rig } = await rigOf('ftp', start(), { afterReceive: 'delete' });
  await server.offer('a.edi', order);
  for (let poll = 0; poll < 2; poll++) await rig.receive();
  expect([await statuses(rig), await failures(rig)]).toEqual([['received'], []]);
});

test('a vsftpd with active mode only is named as the cause', async () => {
  const { rig } = await rigOf('ftp', startVsftpd({ config: ['pasv_enable=NO'] }));
  expect((await rig.call('testPort', { id: 'acme' })).cause.advice).toContain('passive mode');
});

describe.runIf(canRunPureFtpd)('Pure-FTPd', () => {
  test('has what it lists taken, and the cut in its listing shown', async () => {
    const { server, rig } = await rigOf('ftp', startPureFtpd(['--limitrecursion', '10:5']));
    for (const name of numbered(20)) await server.offer(name, order);
    await rig.receive();
    expect((await rig.files()).length).toBeGreaterThan(5);
    expect((await rig.status()).receive.leftOut.examples).toMatchObject([{ reason: 'listing-cut' }]);
  });

  test('with dot names forbidden gets advice that works', async () => {
    const { server, rig } = await rigOf('ftp', startPureFtpd(['-x']), { afterReceive: 'delete' });
    await rig.queue('a.edi');
    expect((await failures(rig))[0].advice).toContain('Upload under a temporary name');
    await server.offer('b.edi', order);
    await rig.save({ settings: { temporaryName: false } });
    await rig.receive();
    expect(await statuses(rig)).toEqual(['success', 'received']);
  });
});

test('300 ports to one OpenSSH all recover when their pauses end together', async () => {
  const server = await startOpenSsh({ config: ['MaxStartups 10:30:100'] });
  onTestFinished(server.dispose);
  await server.stop();
  const port = { type: 'sftp', settings: server.settings };
  const rig = await portRig(port);
  const ids = numbered(300, 'port');
  await Promise.all(ids.map((id) => rig.call('createPort', { id, ...port })));
  await Promise.all(ids.map((id) => handleOf(rig, rig.clock, id).queue(id)));
  await rig.pass(minutes(10));
  await server.start();
  await rig.pass(minutes(61));
  expect([(await server.delivered()).size, server.logins()]).toEqual([300, 300]);
});
